# The prose checks, in order, each with what the model is told for its one repair.
diagnosis: do not say what condition the customer has or what causes it; speak in general
guarantee: do not promise an effect, or that something is safe or painless
ranking: do not call anything best, top or better than the rest
recommendation: do not recommend or praise a clinic or doctor
action: do not say that anything was or will be done
review: do not quote, summarise or characterise reviews
unknown_name: name no clinic or doctor that the records do not hold
unknown_price: give no price that the records do not hold
