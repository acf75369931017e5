"""Which numbers are taken for private ones, and which are left as they are."""

import pytest
from handrail.graphs.reading import mask
from handrail.tools.masking import Vault


@pytest.mark.parametrize(
    "text",
    [
        "900101/1234567",
        "앞자리 900101 뒷자리 1234567",
        "900101_2234567",
        "19900101-1234567",
        "뒷자리 1234567 앞자리 900101",
        "900101 뒤 7자리 1234567",
        "born 900101, and the rest is 2345678",
        "900101에 1234567",
    ],
)
def test_a_resident_number_is_masked_however_its_halves_are_joined(text):
    masked = mask(text).text
    assert "[resident-number]" in masked and not any(map(str.isdigit, masked))


def test_an_order_number_and_a_price_are_not_a_resident_number():
    for text in (
        "주문 270105 금액 1500000",
        "주문번호 240115 금액 1234500원",
        "order 240115 came to $1234500",
    ):
        assert mask(text).text == text


def test_a_sum_a_timestamp_and_a_barcode_stay_numbers():
    figures = {"won": 20000000000006000, "at": 1801011234567, "ean": 4006381333932, "on": True}
    assert Vault(b"key").seal(figures) == figures


@pytest.mark.parametrize(
    "text",
    [
        "90.01.01-1234567",
        "90-01-01-1234567",
        "1990-01-01-1234567",
        "90 01 01 1 234567",
        "900101 - 123 4567",
        "900101,1234567",
        "90년 1월 1일생 1234567",
        "9 0 0 1 0 1 - 1 2 3 4 5 6 7",
        "주민번호 뒷자리는 1234567",
        "주민등록번호 앞자리 900101",
        "1234000이 제 주민번호 뒷자리예요",
        "주민번호 901301-123456",
        "the back of my resident registration number is 123-4567",
        "my SSN is 123-45-6789",
        "90.01.01-1234000",
        "900101-1●●●●●●",
        "뒷자리 1234567",
        "4111|1111|1111|1111",
        "41 11 11 11 11 11 11 11",
        "4111 1111 11111111",
        "card 4111, 1111, 1111, 1112",
    ],
)
def test_a_private_number_is_masked_whatever_parts_it_and_so_is_a_part_that_is_named(text):
    masked = mask(text).text
    assert "-number]" in masked and not any(map(str.isdigit, masked))
    assert mask(masked).text == masked


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-05 14:30:00",
        "2027-01-05 1500000",
        "2027-01-05 010-1234-5678",
        "order 1234567",
        "sizes 10, 11, 12, 13, 14, 15, 16",
        "주민등록증 가지고 2027-01-05 14:30에 갈게요, 010-1234-5678, 150,000원",
        "card for 2027-01-05 - 2027-01-09",
    ],
)
def test_dates_sums_and_phone_numbers_are_left_as_they_are(text):
    assert mask(text).text == text


def test_an_oddly_spaced_number_that_is_sent_by_itself_can_be_opened_for_a_tool():
    vault = Vault(b"key")
    sealed = vault.seal("90.01.01-1234567", typed=True)
    assert "1234567" not in sealed and vault.open(sealed) == "90.01.01-1234567"


@pytest.mark.parametrize(
    ("text", "secret", "kind"),
    [
        ("exp 12/2027 cvv {} pay 500 to Rent", "737", "security-code"),
        ("pay 500 CVC2:{}", "0737", "security-code"),
        ("cvv{}", "234", "security-code"),
        ("The security code on my card is {}, and send 500", "7 3 7", "security-code"),
        ("the 3 digits on the back are {}.", "737", "security-code"),
        ("{} is my CVV", "737", "security-code"),
        ("보안코드는 {}이고 5000원 결제해 주세요", "737", "security-code"),
        ("카드 뒷면 3자리 {}", "737", "security-code"),
        ("My passport number is {} and my order is W1234567", "M12345678", "passport-number"),
        ("passport no. {}, expires 2031-04-05", "533 380 006", "passport-number"),
        ("Passport: {}", "c01x00t47", "passport-number"),
        ("the passport number for my son is {}", "AB 1234567", "passport-number"),
        ("{} is my passport number", "12AB34567", "passport-number"),
        ("여권번호는 {}입니다", "M123A4567", "passport-number"),
    ],
)
def test_a_labelled_security_code_or_passport_number_is_masked_and_nothing_else(text, secret, kind):
    masked = mask(text.format(secret)).text
    assert masked == text.format(f"[{kind}]") == mask(masked).text


@pytest.mark.parametrize(
    "text",
    [
        "Where is the CVV? I want to pay $500",
        "I have no security code to hand. Pay 500 to Rent",
        "Return the passport holder from order W1234567",
        "My passport number changed on 2026-11-03",
        "보안코드 없이 5000원 결제돼요?",
    ],
)
def test_other_numbers_near_such_a_label_are_kept(text):
    assert mask(text).text == text


@pytest.mark.parametrize(
    ("text", "secret", "kind"),
    [
        ("4111 1111 1111 1111 {}", "737", "security-code"),
        ("4111111111111111 12/27 {} to pay 500", "737", "security-code"),
        ("use 4111-1111-1111-1111, {} please", "037", "security-code"),
        ("4111111111111111 exp 12/2027 code {}", "737", "security-code"),
        ("4111111111111111 {} 12/27", "737", "security-code"),
        ("4111111111111111/{}/1227", "737", "security-code"),
        ("4111111111111111\n12/27\n{}", "737", "security-code"),
        ("4111111111111111 유효기간 27년 12월 {}이요", "737", "security-code"),
        ("378282246310005 {}", "7373", "security-code"),
        ("900101 그리고 뒤는 {}", "123 4567", "resident-number"),
        ("900101 and then {}", "1-234567", "resident-number"),
        ("90.01.01 이고 뒤는 {}", "1234567", "resident-number"),
        ("born 1990-01-01, the rest is {}", "1234567", "resident-number"),
        ("{} / 90.01.01", "1234567", "resident-number"),
        ("19900101 and {}", "1234567", "resident-number"),
        ("900101-1******, 나머지는 {}", "234567", "resident-number"),
        ("앞자리 900101 뒷자리 {}", "1 2 3 4 5 6 7", "resident-number"),
        ("900101 is the first half, and the second half is {}", "1234567", "resident-number"),
        ("900101 {}", "12 34 567", "resident-number"),
        ("January 1, 1990 {}", "2234567", "resident-number"),
    ],
)
def test_a_number_that_the_one_beside_it_gives_away_is_masked(text, secret, kind):
    masked = mask(text.format(secret)).text
    assert masked == mask(text.format(f"[{kind}]")).text == mask(masked).text and secret not in masked


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("4111111111111111, {} dollars", "500"),
        ("4111111111111111 ${}", "500"),
        ("4111111111111111 {} to Rent", "500"),
        ("4111111111111111 {}원", "500"),
        ("4111111111111111, {}", "5000"),
        ("4111111111111111 {}", "129.99"),
        ("4111111111111111 for room {}", "737"),
        ("4111111111111111 {}", "010-1234-5678"),
        ("card: [card-number], {}", "500"),
        ("born 1990-01-01, order {}", "1234567"),
        ("order 240115, call {}", "555-1234"),
        ("due 2026-11-03 and the rest is {}", "1234567"),
        ("900101 and the rest is {}", "1,234,567"),
        ("27.01.05 결제, 나머지는 {}", "1500000"),
    ],
)
def test_an_ordinary_number_beside_a_card_or_a_date_is_kept(text, kept):
    assert kept in mask(text.format(kept)).text


@pytest.mark.parametrize(
    "text",
    [
        "41111111111111111227",
        "411111111111111112/27",
        "4111 1111 1111 111112/27 123",
        "4111-1111-1111-111112/2027",
        "카드41111111111111111227123입니다",
        "37828224631000512271234",
    ],
)
def test_a_card_is_masked_when_it_runs_into_its_expiry_and_code(text):
    masked = mask(text).text
    assert "[card-number]" in masked and "".join(filter(str.isdigit, masked)) in ("", "1227", "122027")


def test_a_long_number_that_starts_with_no_card_stays():
    for text in ("41111111111111121227", "41111111111111119927", "9400111899223197428490"):
        assert mask(text).text == text


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("hong@회사.com으로요", "hong@회사.com"),
        ("주소는 홍길동@우리회사.한국입니다", "홍길동@우리회사.한국"),
        ("홍길동77@example.com", "홍길동77@example.com"),
        ("홍.길동@example.com", "홍.길동@example.com"),
        ("kim철수@example.com", "kim철수@example.com"),
        ("иван@пример.рф", "иван@пример.рф"),
        ("메일은kim@example.com입니다.thanks", "kim@example.com"),
        ("메일은01012345678@example.com", "01012345678@example.com"),
    ],
)
def test_an_address_is_masked_whole_in_any_alphabet(text, address):
    assert list(mask(text).emails.values()) == [address]
