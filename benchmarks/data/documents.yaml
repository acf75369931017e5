# Model-written and model-labelled questions about the bundled documents, as English | Korean.
# They are listed under the English heading that answers them. The Korean file has its sections in the same order.
care:
  Opening hours:
    - What time do you open? | 몇 시에 문 열어요?
    - are you open on sunday | 일요일에도 하나요
    - When do you close today? | 오늘 몇 시까지 해요?
    - What are your hours? | 영업시간이 어떻게 되나요?
  Hours of each department:
    - Which days is dermatology open? | 피부과는 무슨 요일에 해요?
    - internal medicine hours | 내과 진료 시간 알려주세요
  Address and directions:
    - Where are you? | 병원이 어디에 있어요?
    - How do I get there by subway? | 지하철로 어떻게 가요?
    - what's your address | 주소 좀 알려줘
  Parking:
    - Where can I park? | 주차 되나요?
    - how much is parking | 주차비 얼마예요
    - I'm driving in tomorrow, is there somewhere to leave the car? | 내일 차 가지고 가는데 댈 데 있어요?
  Consultation fees:
    - How much does it cost to see a doctor? | 진료 보는 데 얼마 들어요?
    - price of a first visit | 초진 비용이 궁금해요
  Payment methods:
    - Do you take Visa? | 카드 되나요?
    - can i pay in cash | 현금으로 내도 돼요?
  Health insurance:
    - Is my insurance accepted? | 보험 적용 되나요?
    - How do I claim on my travel insurance? | 실비 청구하려면 어떻게 해요?
  What to bring:
    - Do I need my ID? | 신분증 꼭 있어야 하나요?
    - What should I take with me to my first appointment? | 처음 갈 때 뭐 챙겨 가야 해요?
  Late arrival and cancellation fees:
    - Is there a fee if I cancel? | 취소하면 돈 내야 하나요?
    - what happens if I'm running late | 예약 시간에 늦으면 어떻게 돼요
  Certificates and copies of records:
    - How can I get a copy of my medical records? | 진료기록 떼려면 어떻게 하나요?
    - I need a doctor's note for work, how much is it? | 회사에 낼 진단서 얼마예요?
  Wheelchair access:
    - Is the building accessible for disabled people? | 장애인도 이용하기 편한가요?
    - is there a lift | 엘리베이터 있어요?
  uncovered:
    - Do you have wifi? | 와이파이 있어요?
    - Can I bring my dog? | 강아지 데려가도 돼요?
    - Do you do flu shots? | 독감 주사 놓나요?
    - Is there a dentist? | 치과도 있나요?
    - Are you hiring nurses? | 간호사 채용하나요?
    - How much is an MRI? | MRI 얼마예요?
    - Do you make house calls? | 왕진도 하시나요?
    - When will my blood test results be ready? | 피검사 결과 언제 나와요?
    - Where is the nearest pharmacy? | 제일 가까운 약국이 어디예요?
    - Can I have a video consultation? | 화상 진료 가능한가요?
consult:
  Help desk hours:
    - When is customer service open? | 고객센터 몇 시까지 해요?
    - do you work on saturdays | 토요일에도 운영하나요
  Service and consultation fees:
    - Do I have to pay for a consultation? | 상담만 받아도 돈 내요?
    - is this service free | 이거 이용하는 거 공짜예요?
  What happens after a booking request:
    - When will my booking be confirmed? | 예약은 언제 확정돼요?
    - How long until someone contacts me? | 연락은 언제쯤 와요?
  Deposits and cancellation fees:
    - Do I need to put down a deposit? | 예약금 걸어야 하나요?
    - will I be charged if I cancel | 취소하면 위약금 있어요
  Payment methods:
    - Can I pay in installments? | 할부 돼요?
    - Do the clinics take cards? | 카드 결제 가능한가요?
  Parking:
    - Is there parking? | 주차장 있나요?
    - Can I come by car? | 차 끌고 가도 돼요?
  Interpreters:
    - I don't speak Korean, can someone translate? | 외국인 친구가 한국어를 못하는데 통역 있나요?
    - is Japanese support available | 일본어 상담 되나요
  What to bring:
    - Do I need my passport? | 여권 가져가야 해요?
    - Can a friend come along? | 친구랑 같이 가도 되나요?
  Minors:
    - I'm 17, do I need my parents' permission? | 고등학생인데 부모님 동의 필요해요?
    - Is there an age limit? | 나이 제한 있나요?
  uncovered:
    - Do you arrange airport pickup? | 공항 픽업 해주나요?
    - Can you recommend a hotel nearby? | 근처 호텔 추천해 주세요
    - Does botox hurt? | 보톡스 아파요?
    - Is there a student discount? | 학생 할인 있어요?
    - Are there cameras in the operating room? | 수술실에 CCTV 있나요?
    - How do I list my clinic here? | 우리 병원 입점하려면 어떻게 해요?
    - Can I get a tax refund? | 세금 환급 받을 수 있어요?
    - How long does swelling last? | 붓기는 얼마나 가요?
    - Do you sell gift cards? | 상품권 파나요?
    - How do I delete my account? | 회원 탈퇴 어떻게 해요?
grocery:
  Opening hours:
    - How late are you open? | 몇 시까지 영업해요?
    - are you open on chuseok | 추석에 문 여나요
    - store hours | 쉬는 날 있어요?
  Address and directions:
    - Where is the store? | 마트 어디 있어요?
    - which subway exit is it | 몇 번 출구로 나가요
  Parking:
    - Is parking free? | 주차 무료인가요?
    - do you have a car park | 차 댈 곳 있어요
  Picking up an order:
    - When can I collect my groceries? | 주문한 거 언제 찾으러 가면 돼요?
    - How does pickup work? | 픽업은 어떻게 해요?
  Delivery areas and times:
    - How far do you deliver? | 어디까지 배달돼요?
    - is same day delivery possible | 당일 배송 되나요
  Delivery fee:
    - How much is shipping? | 배송료 얼마예요?
    - Is there a minimum order? | 최소 얼마 이상 시켜야 해요?
  Payment methods:
    - How do I pay? | 계산은 어떻게 해요?
    - do you take apple pay | 카카오페이 결제 돼요
  Returns and refunds:
    - What is your return policy? | 환불 규정이 어떻게 돼요?
    - The milk was off, can I get my money back? | 우유가 상해서 왔는데 바꿔 주나요?
  Bags and packaging:
    - Do you charge for bags? | 봉투값 받아요?
    - Will frozen things stay cold? | 냉동식품 안 녹게 포장해 주나요?
  Membership points:
    - Do you have a loyalty program? | 적립 되나요?
    - when do my points expire | 포인트 유효기간 있어요
  uncovered:
    - Do you sell alcohol? | 술도 팔아요?
    - Is there an ATM? | ATM 있나요?
    - Are your vegetables organic? | 채소는 유기농인가요?
    - Where does your beef come from? | 소고기 원산지가 어디예요?
    - Do you have part-time jobs? | 알바 구하나요?
    - How long does tofu keep? | 두부는 얼마나 보관할 수 있어요?
    - Can I bring my dog? | 반려견 동반 되나요?
    - What is on sale this week? | 이번 주 세일 품목 뭐예요?
    - Is there a toilet? | 화장실 있어요?
    - Do you cater parties? | 출장 뷔페도 하나요?
# About the subject of the CDC's questions and answers, which do not cover them.
cdc_faq:
  - Which vaccine brand is best?
  - How do I book a booster shot?
  - When will my stimulus check arrive?
  - How much does a covid test cost?
  - Can I get unemployment benefits during lockdown?
  - Does vitamin D prevent corona?
  - Why is toilet paper sold out?
  - What is long covid?
  - Will the Olympics be postponed?
  - Is ibuprofen dangerous with the coronavirus?
  - How do I sew my own mask?
  - Where can I donate plasma?
  - How do I download the contact tracing app?
  - Can my landlord evict me during the pandemic?
  - How many people died in Italy?
  - What is the omicron variant?
  - Does 5G cause the virus?
  - How is the stock market reacting to the outbreak?
  - Are gyms open?
  - How does a ventilator work?
# About the documents of tau2-bench's bank, each under the title of the document that answers it.
bank:
  "Why am I being charged an overdraft fee on my Blue Account?": why did my blue account get hit with an overdraft charge
  "Wire transfers for Bluest members": How much is it to send a wire with Bluest?
  "What is an authorization hold?": Why is there a pending hold on my money?
  "Earning rewards for good grades": Do students get a bonus for a high GPA?
  "How the tree-planting program works": How many trees do you plant when I spend?
  "Prescription discount program": Can I save money on my medication?
  "Foreign ATM fees for Green Account (checking)": What does it cost to withdraw cash abroad with Green checking?
  "Parent or guardian requirements": Does my teenager need a parent on the account?
  "Currency conversion rates and timing": Which exchange rate do you use when converting currencies?
  "Bronze Rewards Card: Credit Limit and Spending Guidelines": what limit comes with the bronze rewards card
  "Crypto-Cash Back: Linking Your Crypto Wallet to Your Account": How do I connect my bitcoin wallet?
  "Gold Rewards Card: Concierge Support Services - What's Included": What can the gold card concierge do for me?
  "Silver Rewards Card: Understanding Your Included Travel Insurance Coverage": Does the silver rewards card insure my trips?
  "Virtual Card Management: Revoking and Canceling Virtual Cards": How do I get rid of a virtual card?
  "Why was my Everyone Pay transaction declined?": Everyone Pay rejected my payment
  "Why did my QR transfer fail?": I scanned a QR code to pay and it didn't work
  "How do I stop a recurring payment?": cancel a repeating payment
  "Setting up a group payment": Can I split a bill between several friends?
  "How to receive a Diamond Elite invitation": How can I get invited to Diamond Elite?
  "Gold Plus Account: How is interest calculated and when is it paid?": When do I get my interest on Gold Plus?
  "API Rate Limits and Technical Specifications": How many API requests can I make?
  "Notice Something Wrong on Your Statement? We Can Help": There is a mistake on my statement
  "BNPL Silver: Late Payment Fees and What Happens If You Miss a Payment": What if I pay a BNPL Silver instalment late?
  "BNPL Gold: Using Auto-Debit and Setting Your Payment Date": Can I pick the day that BNPL Gold takes my payment?
  "Reading Your Sustainability Impact Report": What do the numbers in my sustainability report mean?
  "Platinum Reserve Account: Managing authorized users": add another user to Platinum Reserve
  "Emerald Saver Account: Transferring funds to external banks": Can I move money from Emerald Saver to another bank?
  "Silver Zoom Card: Eligibility Requirements for Logistics Businesses": Does my trucking company qualify for Silver Zoom?
  "Virtual Card Management: Setting Spending Limits Per Card": Can I cap how much one virtual card spends?
  "Understanding Regulation E: Your Debit Card Consumer Protections": What rights does Regulation E give me?
