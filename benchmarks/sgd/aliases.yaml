# What an author would add to each service, written from its schema alone.
Events_1:
  Music: [concert, gig, band]
  Sports: [game, match]
  city_of_event: [city]
Homes_1:
  pets_allowed: [pet friendly]
RentalCars_1:
  Compact: [small]
  Standard: [medium, mid-size, midsize, intermediate, regular]
  Full-size: [large, big, full-sized]
Services_3:
  Gynecologist: [ob-gyn, obgyn, gyno, women's health]
  ENT Specialist: [ent, ear nose and throat, otolaryngologist]
  Ophthalmologist: [eye doctor, eye specialist, eye]
  General Practitioner: [gp, general practice, family doctor, primary care]
  Dermatologist: [skin doctor, skin specialist, skin]
# Texts that a parameter is known to take, where its description says that there are few.
examples:
  subcategory: [Rock, Pop, Jazz, Country, Hip hop, Electronic, Classical, Metal, Blues, Folk, Reggae, Baseball, Basketball, Football, Soccer, Hockey, Tennis]
