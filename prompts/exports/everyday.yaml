# Words that say nothing about who someone is or about their health. An export replaces every word that is not here,
# in the readers' vocabularies, in the assistant's own wording or in its public records. So never add a name, a place,
# a part of the body, a complaint or a medicine.

# Plurals and the usual verb endings are found by rule.
words: >-
  a able about above accept account active actually add address after again against ago agent ahead all allow almost
  alone along already alright also alternative always am amount an and another answer any anybody anymore anyone anything
  anyway appointment appreciate are area aren around arrive as ask assistant at available away awesome back bad bag basket
  be because been before begin being below best better between big bill bit black blue book booking born both bottle bought
  box branch brand breakfast bring budget business busy but buy by bye call came can cancel cannot capsule card care cart
  change charge chat cheap cheaper cheapest check checkout cheers choice choose class clinic close closest code come
  compare complete confirm connect contact cook cool copy correct cost could couldn count cover current customer d date
  day deal delete deliver delivery department detail did didn difference different dinner direction discount dish do
  doctor does doesn don done dose double down dr drop due during each earlier earliest early easy either else email empty
  end enough even ever every everything exactly except exchange expensive expire explain extend extra far fast fee few
  find fine finish first fit fix flight for forget forgot free fresh friend from front full further gave get give given
  go goes gold gone good goodbye got gray great green grey guess had half hand happen has hasn have haven he hello help
  her here hey hi him his hmm hold home hope hour how however human i idea if in include info information ingredient
  inside instead instruction into is isn issue it item its just keep kind know label large last late later latest least
  leave left less let like list little live ll loan location long longer look lost lot lunch m made mail make many may maybe me
  meal mean meant medication medicine meds menu message mg might mind mine minute miss ml mobile moment money month more
  most move mr mrs ms much must my myself name near nearby nearest need never new newest next nice no nobody none noon nope nor
  not note nothing now number of off offer office often o clock oh ok okay old oldest on once one online only open operator option
  or oral order other our out outside over own pack package page paid parcel park parking part past pay payment pending people
  per perfect perhaps person pharmacist pharmacy phone pick piece pill place plan please pls plus pm policy possible prefer
  prescribe prescription previous price print problem product purchase push put quantity question quick quite quote rather
  re reach read ready real really reason receipt receive recent recipe recommend record red refill refund remind remove
  renew repeat replace reply request reschedule resend reservation reserve rest return review right ring room s said same
  save say schedule search seat see seem send sent service serving set shall she ship shop should shouldn show silver since
  size slot small sms so some somebody someone something soon soonest sorry sort sound speak staff start status stay still stop
  store such suggest support suppose sure swap switch t table tablet take taken talk team tell text than thank thanks that
  the their them then there these they thing think this those though thought through ticket till time to together told too
  took total track trip try twice under unless until up upcoming update upgrade us use usual ve very via visit wait want
  was wasn way we week welcome well went were what whatever when where whether which while white who whole why will wish with
  within without won wonder work would wouldn write wrong yeah year yellow yes yet you your

# A Korean word is ordinary if it is one of these, followed by any more of them and of the endings.
stems: >-
  가게 가격 가까운 가능 가장 가져 간단 감사 같아 같은 같이 개 거 건 걸 것 게 결제 계산 고객 고마워 고맙 곳 관련 괜찮 교환 구매 궁금 그 그거 그건 그걸 그것 그게 그냥 그대로
  그래 그러면 그런데 그럼 그리고 금액 기다려 기록 기존 나 나와 나중 날 날짜 남은 낮 내 내역 내용 너무 넣어 네 누구 늘려 늦게 늦은 다 다른 다시 다음 담당 담아 답변 대신 대해 더
  도와 도움 돼 되나 되는 되면 될까 됐 드려 드릴 들어 따로 때 또 마지막 만원 만들 만들어 많이 말고 말씀 말해 맞아 먹고 먹나 먹는 먹어 먹으면 먹을 먼저 메뉴 메시지 며칠 몇 모두 목록 몰라
  못 무슨 무엇 문의 문자 문제 물건 물어 뭐 뭔가 미뤄 미리 바꾸 바꿀 바꿔 바로 반품 받고 받아 받은 받을 발급 발송 방금 방문 방법 배송 번 번째 번호 변경 병원 보고 보내 보낼 보냈 보여
  복용 복용법 볼 봐 부탁 비교 비싸 비싼 비용 빠른 빨리 빼 빼고 사람 사용 상담 상담원 상자 상태 상품 새로 생각 선생님 선택 설명 성함 수 수량 수정 시간 시작 신청 싶 싸게 싼 아까 아니 아뇨
  아직 안 안내 안녕 알겠 알려 알림 알아 약 약국 약사 어느 어디 어때 어떤 어떻게 언제 얼마 얼마나 없 여기 연결 연락 연락처 연장 열어 영수증 영업 예산 예약 오래 옮겨 왜 요금 요청 우리 운영
  원래 원해 위치 응 의사 이거 이건 이걸 이것 이게 이름 이미 이번 이전 인분 일단 일정 일찍 있 자리 잘 잘못 잠깐 잠시 잡아 장바구니 재료 재발급 재발송 재전송 저 저기 저녁 저렴 저희 전부 전송
  전체 전화 전화번호 점심 접수 정 정도 정말 정보 제 제가 제일 제품 조금 조회 좀 좋 좋아 좋은 죄송 주문 주소 주차 준비 줄여 중 지금 직원 진료 진짜 진행 질문 찾아 처리 처방 처방전 처음 천원 첫 최근
  추가 추천 취소 캡슐 택배 통화 필요 하고 하나 하는 하면 하지만 할 할인 함께 해 했 혹시 확인 환불 후기
endings: >-
  고 고요 네 네요 는데 는데요 는지 니까 다 된 됐 돼 되 드려 드립니다 들 라고 려고 려면 면 법 서 세요 셨 습니까 습니다 시 아 아요 았 야 어 어서 어요 었 에게 에요 여 엔 요 은데 을게 을까 을래 인가 인지
  입니까 주 주고 주라 주세요 주시 주실 준 줄 줄래 줘 지 죠 한 한테 할 할게 할까 할래 함 합니다 해 했 하 하게 하기 하는 하면 하세요 나요 가요 까요 게요 래요 래 겠 님 봐 보다 처럼 마다
