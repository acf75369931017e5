# What is said in a data set's dialogue beside its user's own sentences.
# The peer's model. These are about the shortest sentences that would do, which is in the peer's favour.
asks: What {name} would you like?
found: Here is what I found.
field: "{name}: {value}."
no_others: Those are all the matches.
offer: Shall I go ahead with that one?
dropped: OK. What should I change?
closing: You're welcome.
# The customer, when a side has got a request wrong or has not made it.
restates: "{request}: {values}."
anything: any
