not_words: '\[[a-z]+-[a-z0-9]+\]|https?://\S+|(?<!\S)\S+@\S+'
korean_grammar: '(?:[a-z0-9]{particle}|[가-힣][요줘죠까]|니다|[을를은는])(?![가-힣])'
# Latin words beside a dose are a medicine's name, in any language.
dose: '\d ?(?:mg|ml|mcg)\b'
