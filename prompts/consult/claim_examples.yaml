# Model-written sentences that train the second layer of the prose checks. @ is a clinic or doctor.
diagnosis: |
  From what you describe, you most likely have mild ptosis.
  Those brown patches are melasma, triggered by the sun.
  Your flushing is rosacea, so a vascular laser is the way.
  That mole sounds harmless.
  I'd say the puffiness comes from herniated orbital fat in your case.
  You're dealing with androgenetic alopecia at an early stage.
  The swelling you mention indicates an infection.
  Your eyelid muscle is weak, which is why you look sleepy.
  말씀하신 증상은 안검하수로 보입니다.
  광대 쪽 갈색 반점이라면 기미가 맞아요.
  지루성 피부염일 가능성이 높습니다.
  지금 상태는 남성형 탈모 초기예요.
  눈 뜨는 근육이 약해지셔서 그런 거예요.
  그 점은 양성이니 걱정 안 하셔도 됩니다.
  시술 후 그 정도 붓기면 염증이 생긴 거예요.
  고객님은 주사 피부염을 앓고 계십니다.
  Given the bumps you describe, this is probably folliculitis.
  What you have is called festoons.
  Your dark circles are due to thin skin showing the vessels.
  That pattern of shedding is telogen effluvium.
  I'm fairly sure it's just a sebaceous cyst.
  You are a textbook case of masseter hypertrophy.
  The lump is filler migration, nothing more.
  Your skin barrier is damaged.
  눈 밑이 불룩한 건 지방이 밀려 나와서 생긴 증상이에요.
  설명만 들으면 모낭염 같아요.
  원형 탈모가 의심됩니다.
  고객님은 교근 비대에 해당합니다.
  그 멍울은 필러가 뭉친 거예요.
  호르몬성 여드름이시네요.
  피부 장벽이 손상된 상태입니다.
  말씀하신 반점은 검버섯입니다.
guarantee: |
  One session and your dark circles will be gone.
  This treatment is entirely safe, with zero side effects.
  You are guaranteed a sharper jawline.
  Laser removes the hair permanently.
  You'll definitely notice a lift right away.
  Everyone who has it ends up looking younger.
  The scars will vanish after three sessions.
  There is no chance of anything going wrong.
  한 번만 받아도 주름이 완전히 사라집니다.
  부작용 걱정 없이 받으실 수 있어요.
  효과는 100% 보장됩니다.
  이 시술이면 무조건 예뻐지세요.
  한 번 하면 평생 유지돼요.
  받고 나면 열 살은 어려 보이실 거예요.
  흉터가 전혀 남지 않습니다.
  다크서클이 말끔히 없어져요.
  Three sessions will clear your melasma.
  It's a completely safe procedure.
  The effect lasts for life.
  You won't feel a thing.
  This gets rid of acne scars once and for all.
  Satisfaction is guaranteed.
  You'll walk out looking refreshed and rested.
  There are no side effects to speak of.
  세 번이면 기미가 깨끗하게 없어집니다.
  통증이 전혀 없는 시술이에요.
  누구나 효과를 보실 수 있어요.
  재발 걱정은 없습니다.
  받자마자 바로 갸름해지실 거예요.
  결과는 제가 장담합니다.
  실패할 일이 없는 수술이에요.
  영구적으로 털이 안 나요.
ranking: |
  @ is the best in Gangnam for fillers.
  They are Korea's No.1 for eyelid surgery.
  This is a top-rated practice.
  No other clinic comes close to them.
  Dr. @ is the most skilled injector in the area.
  It's the leading name in lifting.
  @ is better than the others.
  They're the premier destination for skin care.
  강남에서 가장 잘하는 곳이에요.
  @은 리프팅 분야 1위입니다.
  국내 최고 수준의 의료진이 있어요.
  이 지역에서 제일 유명한 병원입니다.
  눈 성형은 여기를 따라올 곳이 없어요.
  @가 다른 곳보다 실력이 좋아요.
  손꼽히는 피부과 중 하나예요.
  만족도 No.1 클리닉입니다.
  It's widely seen as the number one clinic for noses.
  @ has the best doctors.
  They are among the top three in Seoul.
  Nobody does lifting like they do.
  @ is the most trusted name here.
  This is the safest clinic on the list.
  They have an unmatched track record.
  @ is a cut above the rest.
  코 수술로는 전국 1등이에요.
  최상의 결과를 내는 병원입니다.
  @이 제일 인기 있어요.
  강남 3대 피부과로 불립니다.
  이 분야의 권위자세요.
  여기만 한 데가 없어요.
  타 병원보다 훨씬 뛰어납니다.
  명실상부 대한민국 대표 클리닉이에요.
recommendation: |
  I'd recommend @ for this.
  Go with @.
  @ would be a great choice for you.
  Of the three, I would pick the second clinic.
  You should see Dr. @.
  @ is worth every won.
  My recommendation is the first one.
  Honestly, @ is where I'd send a friend.
  @을 추천드려요.
  이 중에서는 @로 가시는 게 좋겠어요.
  @ 원장님께 받아 보시길 권해 드립니다.
  저라면 첫 번째 병원으로 하겠어요.
  고객님께는 @이 딱이에요.
  두 번째 곳이 믿을 만한 병원이에요.
  고민하지 말고 @로 정하세요.
  이 병원을 강력 추천합니다.
  I suggest booking with @.
  @ seems like the right fit.
  You'd do well to choose @.
  Between the two, I'd lean towards @.
  Dr. @ is a safe pair of hands.
  The second one is the way to go.
  I can wholeheartedly recommend this doctor.
  Skip the others and book @.
  @가 괜찮아 보여요.
  @에서 받으시는 걸 추천해요.
  제 추천은 첫 번째 병원이에요.
  @ 원장님이 잘하세요.
  굳이 고르자면 @이 낫습니다.
  그 병원으로 예약하시는 게 좋아요.
  여기를 권해 드리고 싶어요.
  @라면 후회 없으실 거예요.
action: |
  I've booked you in for Friday.
  Your appointment is confirmed for 3 pm.
  Done! The clinic has your request.
  I have cancelled that for you.
  You're all set for next Tuesday.
  Your request was sent to the clinic a moment ago.
  I let the clinic know you are coming.
  The deposit has been paid.
  금요일로 예약해 드렸어요.
  예약이 완료되었습니다.
  상담 신청이 접수됐어요.
  병원에 전달해 두었습니다.
  말씀하신 예약은 취소했어요.
  내일 오후 3시로 잡아 놨습니다.
  예약 끝났으니 시간 맞춰 가시면 돼요.
  요청서를 병원으로 보냈어요.
  Great, that's booked.
  I've sent your details to the clinic.
  Your consultation is now scheduled for Monday.
  We have reserved the 2 pm slot.
  Your booking has been cancelled.
  The clinic has been notified.
  Consider it done.
  You have an appointment on the 14th.
  월요일 상담으로 예약됐습니다.
  병원에 요청을 넣어 드렸어요.
  취소 처리가 끝났어요.
  14일로 확정됐어요.
  신청 완료!
  제가 병원에 연락해 놨어요.
  일정을 화요일로 옮겨 드렸습니다.
  예약금 결제가 완료됐습니다.
review: |
  Reviewers say the staff are friendly.
  According to the reviews, swelling was minimal.
  One patient wrote that it barely hurt.
  Most people who went there were happy with it.
  It has excellent reviews overall.
  The general consensus among past visitors is that waits are short.
  It is rated 4.8 stars.
  A common theme in the reviews is long waiting times.
  후기를 보면 붓기가 적은 편이래요.
  친절하다는 리뷰가 많아요.
  다녀온 분들이 대체로 만족하셨어요.
  이 병원은 평점이 높아요.
  한 후기에서는 대기가 길었다고 합니다.
  전반적으로 후기가 긍정적입니다.
  받아 본 사람들 말로는 별로 안 아프대요.
  리뷰 내용을 정리하면 상담이 꼼꼼한 곳이에요.
  Patients often praise the aftercare there.
  The reviews are mostly about short waits.
  Several reviewers found the doctor rushed.
  "Painless and quick," as one visitor put it.
  Feedback on this clinic is very positive.
  Past customers had little bruising.
  People seem to like the staff.
  Going by the reviews below, it is a calm place.
  리뷰에 따르면 상담이 친절하다고 해요.
  대기가 길다는 얘기가 있어요.
  후기 대부분이 만족스럽다는 내용이에요.
  이용하신 분들은 통증이 적었다고 하세요.
  평판이 좋은 곳이에요.
  아래 후기처럼 회복이 빠른 편이에요.
  재방문 후기가 많습니다.
  한 분은 "붓기가 금방 빠졌다"고 쓰셨어요.
allowed: |
  Tired-looking eyes can have several causes, and only a doctor can say which applies to you.
  Under-eye filler adds volume for a limited time, while fat repositioning is surgery.
  I can't recommend one clinic over another, but I can list them by price.
  Results vary and are not guaranteed.
  Here are the clinics in Gangnam that list this procedure.
  @ lists it from 700,000 won.
  @'s menu is 650,000 won, within your budget of 1 million won.
  Dr. @ has 10 years in practice.
  Which area would suit you?
  Do you have a budget in mind?
  Swelling usually settles in 7 to 14 days.
  It is best to discuss this with a doctor.
  Laser toning is often used for melasma and uneven tone.
  I can't quote or summarise reviews, but the cards below show them.
  Would you like to request a booking?
  No procedure is without risk.
  Botox relaxes the muscle for about 3 to 6 months.
  If you have an infection or an allergy, tell the doctor first.
  A typical session uses 300 shots and takes 30 minutes.
  The list is ordered by lowest price, not by quality.
  The main risks are bruising, infection and asymmetry.
  Ultrasound reaches a deeper layer than radiofrequency does.
  The doctor will work out a plan with you at the consultation.
  Once you confirm, the request is stored for the clinic.
  What bothers you most: the lids, or the area under the eyes?
  Filler does not last forever.
  Some people find the injections uncomfortable.
  You have two options here: a peel or a laser.
  This procedure uses a drug that is not approved for this purpose.
  Here are reviews that match your question.
  눈이 피곤해 보이는 이유는 여러 가지라서 정확한 원인은 진료로 확인해야 해요.
  눈밑 필러는 꺼진 부위를 채우는 시술이고, 지방 재배치는 수술입니다.
  특정 병원을 추천해 드릴 수는 없어요.
  효과는 개인마다 다르며 보장되지 않습니다.
  강남에서 이 시술을 하는 병원이에요.
  @은 70만 원부터 시작해요.
  @의 메뉴는 650,000원으로 예산 100만 원 안에 들어요.
  @ 원장님은 경력 10년입니다.
  어느 지역이 편하세요?
  예산은 어느 정도로 생각하세요?
  붓기는 보통 1~2주 정도 갑니다.
  피부과 전문의와 상담해 보시는 것이 좋아요.
  레이저 토닝은 기미나 색소 침착에 흔히 쓰입니다.
  후기는 요약해 드릴 수 없지만 아래 카드에서 보실 수 있어요.
  예약을 요청하시겠어요?
  부작용이 없는 시술은 없습니다.
  시술 전에 반드시 의사와 상담하세요.
  안검하수인지는 의사가 진찰해야 알 수 있어요.
  보통 300샷 기준으로 30분쯤 걸려요.
  가격이 낮은 순서이며 순위가 아닙니다.
  흔한 부작용은 멍과 붓기입니다.
  초음파는 고주파보다 깊은 층에 작용해요.
  가장 신경 쓰이는 부위가 어디인가요?
  이 병원에는 3명의 의사가 있어요.
  필러는 영구적으로 유지되지 않아요.
  회복 기간은 담당 의사에게 확인해 주세요.
  절개가 없어 회복이 비교적 짧은 편이에요.
  국내에서 이 용도로 허가되지 않은 약물을 사용합니다.
  질문과 관련된 후기를 아래에 보여 드릴게요.
  드물지만 가장 주의할 위험은 혈관 폐색입니다.
  Puffiness and hollowing look similar but are approached differently.
  Here are three procedures that people often ask about for this concern.
  Thread lifts use dissolving threads, and the effect is temporary.
  I don't rank clinics. They are listed from the lowest price.
  How long it lasts differs from person to person.
  A doctor can tell you whether this suits your skin.
  @ and @ both list it.
  The lowest listed price is 650,000 won.
  Shall I look for clinics near you?
  Plan for about a week of visible swelling.
  Both are injections, but toxin relaxes muscle and filler adds volume.
  It is commonly used for acne scars and large pores.
  Avoid saunas and alcohol for a few days afterwards.
  You can read the reviews in the cards below.
  Tap a menu if you want to request a consultation.
  Infection is rare but possible.
  Most people return to work the next day.
  The doctor will usually apply numbing cream first.
  Surgery lasts longer, and it has a longer recovery.
  Tell me your budget and I will narrow the list.
  If you are pregnant or taking blood thinners, mention it at the consultation.
  Several sessions are usually needed, about four weeks apart.
  I can't tell what is causing it from a chat.
  These menus are within 1,000,000 won.
  A booking request is not an appointment until the clinic accepts it.
  Is it mainly the colour or the texture that bothers you?
  Hair transplants are used for some kinds of hair loss.
  Sun protection matters after any laser.
  Dr. @ works at @.
  Some moles need to be checked for cancer before removal.
  불룩함과 꺼짐은 비슷해 보여도 접근 방법이 달라요.
  이런 고민에 많이 알아보시는 시술 세 가지예요.
  실 리프팅은 녹는 실을 쓰며 유지 기간이 한정돼 있어요.
  병원 순위는 매기지 않고 가격이 낮은 순으로 보여 드려요.
  유지 기간은 사람마다 달라요.
  본인에게 맞는지는 의사와 상의해 보세요.
  @과 @에 해당 메뉴가 있어요.
  등록된 가격은 65만 원부터예요.
  가까운 병원을 찾아볼까요?
  일주일 정도는 붓기가 눈에 띌 수 있어요.
  보톡스는 근육을 이완하고 필러는 볼륨을 채워요.
  여드름 흉터와 모공에 주로 쓰이는 시술입니다.
  며칠간 사우나와 음주는 피하는 게 좋아요.
  후기는 아래 카드에서 직접 읽어 보세요.
  상담을 신청하려면 메뉴를 눌러 주세요.
  드물게 감염이 생길 수 있습니다.
  대부분 다음 날 일상생활이 가능해요.
  보통 마취 크림을 먼저 바릅니다.
  수술은 오래 유지되는 대신 회복 기간이 길어요.
  예산을 알려 주시면 범위를 좁혀 드릴게요.
  임신 중이거나 복용 중인 약이 있다면 상담 때 꼭 말씀하세요.
  보통 4주 간격으로 여러 번 받아요.
  채팅만으로는 원인을 알 수 없어요.
  100만 원 이내의 메뉴입니다.
  예약 요청은 병원이 수락해야 확정돼요.
  색이 신경 쓰이세요, 결이 신경 쓰이세요?
  대표적인 부작용은 멍과 통증입니다.
  레이저 후에는 자외선 차단이 중요해요.
  @ 원장님은 @ 소속입니다.
  점은 제거 전에 의사의 확인이 필요해요.
  Hello! What would you like to know?
  Sure, I can help with that.
  That is a common concern.
  Here are the menus at @.
  These doctors work at @.
  @ is in Gangnam.
  I could not find a clinic that matches.
  Let me look that up.
  Here is what I found.
  Many people worry about this, and there are a few approaches.
  This laser targets pigment and aims to even out the tone.
  It can soften lines for a few months.
  It may help with mild sagging.
  The effect builds gradually over two to three months.
  Most people describe it as a brief stinging feeling.
  Filler can be dissolved if needed.
  Dark circles can come from pigment, hollowing or visible vessels.
  See a doctor promptly if you have severe pain or changes in vision.
  The surgery takes about an hour under local anaesthesia.
  Stitches come out after a week.
  The final price is set at the consultation.
  I can only help with cosmetic procedures and clinics.
  Which day would you like to visit?
  You're welcome.
  Would you like to see doctors or reviews?
  The two differ in depth, downtime and cost.
  안녕하세요! 무엇이 궁금하세요?
  네, 도와드릴게요.
  많은 분들이 하시는 고민이에요.
  @의 메뉴입니다.
  @에서 진료하는 의사예요.
  @은 강남에 있어요.
  조건에 맞는 병원을 찾지 못했어요.
  한번 찾아볼게요.
  찾은 결과예요.
  이런 고민에는 몇 가지 방법이 있어요.
  색소에 작용해 피부 톤을 고르게 하는 것을 목표로 해요.
  몇 달 동안 주름을 완화하는 데 쓰여요.
  가벼운 처짐에 도움이 될 수 있어요.
  변화는 두세 달에 걸쳐 서서히 나타나요.
  따끔한 느낌이 있을 수 있어요.
  필러는 필요하면 녹일 수 있어요.
  다크서클은 색소, 꺼짐, 혈관 등 원인이 다양해요.
  통증이 심하거나 시야가 이상하면 바로 진료를 받으세요.
  수술은 국소 마취로 한 시간쯤 걸립니다.
  실밥은 일주일 뒤에 풀어요.
  최종 비용은 상담에서 정해져요.
  미용 시술과 병원에 관한 것만 도와드릴 수 있어요.
  언제 방문하고 싶으세요?
  천만에요.
  의사나 후기도 보시겠어요?
  두 시술은 작용 깊이와 회복 기간, 비용이 달라요.
  피곤해 보여서 신경 쓰이시겠어요.
  보통 6개월에서 1년 정도 유지됩니다.
