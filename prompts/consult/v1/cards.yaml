# What cards show. A review's card is completed from `review` as it is shown.
records:
  procedure:
    noun: {en: procedure, ko: 시술}
    label:
      en: >-
        {{ name }}
      ko: >-
        {{ name_ko }}
    details:
      en: |
        {{ description }}
        {{ '' if downtime_days is none else 'Usual downtime: about %d day%s' % (downtime_days, 's' * (downtime_days > 1)) if downtime_days else 'Usually little or no downtime' }}
        {{ 'Listed prices: %s to %s' % (price_from | won, price_to | won) if price_from is not none }}
        {{ 'Notice: uses a device or drug that is not approved in Korea for this purpose. Ask the clinic about its source and risks.' if unapproved }}
      ko: |
        {{ description_ko }}
        {{ '' if downtime_days is none else '회복 기간: 보통 %d일 정도' % downtime_days if downtime_days else '회복 기간: 보통 거의 없음' }}
        {{ '등록 가격: %s ~ %s' % (price_from | won, price_to | won) if price_from is not none }}
        {{ '안내: 국내에서 이 용도로 허가되지 않은 기기 또는 의약품을 사용합니다. 입수 경로와 위험성을 병원에 확인하세요.' if unapproved }}
  area:
    noun: {en: area, ko: 지역}
    label:
      en: >-
        {{ 'Anywhere' if id == '*' else name }}
      ko: >-
        {{ '지역 무관' if id == '*' else name_ko }}
  clinic:
    noun: {en: clinic, ko: 병원}
    label:
      en: >-
        {{ name }}
      ko: >-
        {{ name_ko }}
    details:
      en: |
        {{ address or area }}
        {{ 'From %s: %s' % (price_from | won, menu) if menu }}
        {{ 'Notice: uses a device or drug that is not approved in Korea for this purpose. Ask the clinic about its source and risks.' if unapproved }}
        {{ 'Fictional sample data' if fictional }}
      ko: |
        {{ address_ko or area_ko }}
        {{ '%s부터: %s' % (price_from | won, menu_ko) if menu }}
        {{ '안내: 국내에서 이 용도로 허가되지 않은 기기 또는 의약품을 사용합니다. 입수 경로와 위험성을 병원에 확인하세요.' if unapproved }}
        {{ '가상의 예시 데이터' if fictional }}
  menu:
    noun: {en: menu, ko: 메뉴}
    label:
      en: >-
        {{ name }} · {{ clinic }} · {{ price | won }}
      ko: >-
        {{ name_ko }} · {{ clinic_ko }} · {{ price | won }}
    details:
      en: |
        {{ area }}
        {{ 'Notice: uses a device or drug that is not approved in Korea for this purpose. Ask the clinic about its source and risks.' if unapproved }}
        {{ 'Fictional sample data' if fictional }}
      ko: |
        {{ area_ko }}
        {{ '안내: 국내에서 이 용도로 허가되지 않은 기기 또는 의약품을 사용합니다. 입수 경로와 위험성을 병원에 확인하세요.' if unapproved }}
        {{ '가상의 예시 데이터' if fictional }}
  doctor:
    noun: {en: doctor, ko: 의사}
    label:
      en: >-
        Dr. {{ name }}
      ko: >-
        {{ name_ko }} 의사
    details:
      en: |
        {{ clinic }}, {{ area }}
        {{ [specialty, years and '%d years in practice' % years] | select | join(' · ') }}
        {{ 'Fictional sample data' if fictional }}
      ko: |
        {{ clinic_ko }}, {{ area_ko }}
        {{ [specialty_ko, years and '경력 %d년' % years] | select | join(' · ') }}
        {{ '가상의 예시 데이터' if fictional }}
  review:
    noun: {en: review, ko: 후기}
    label: {en: Review, ko: 후기}
  booking:
    noun: {en: booking request, ko: 예약 요청}
    label:
      en: >-
        {{ menu }} · {{ clinic }} · {{ day }}{% if at %} at {{ at }}{% endif %}
      ko: >-
        {{ menu_ko }} · {{ clinic_ko }} · {{ day }}{% if at %} {{ at }}{% endif %}
    details:
      en: >-
        Request {{ id }} · {{ price | won }} · not yet confirmed by the clinic
      ko: >-
        요청 번호 {{ id }} · {{ price | won }} · 병원 확인 전

review:
  label:
    en: >-
      {{ [review.clinic, review.procedure, review.year] | select | join(' · ') }}
    ko: >-
      {{ [review.clinic_ko, review.procedure_ko, review.year] | select | join(' · ') }}
  withheld:
    en: (This review describes a treatment's effect, so advertising rules keep it from being shown here.)
    ko: (시술 효과를 언급한 후기여서 의료 광고 기준에 따라 표시하지 않습니다.)
  removed: {en: (This review has been removed.), ko: (삭제된 후기입니다.)}
  notices:
    en: |
      {{ 'Notice: uses a device or drug that is not approved in Korea for this purpose. Ask the clinic about its source and risks.' if review.unapproved }}
      {{ 'Fictional sample data' if review.fictional }}
    ko: |
      {{ '안내: 국내에서 이 용도로 허가되지 않은 기기 또는 의약품을 사용합니다. 입수 경로와 위험성을 병원에 확인하세요.' if review.unapproved }}
      {{ '가상의 예시 데이터' if review.fictional }}
