# What a careful author would add for a small model, after the system prompt of ../peers/prompts.yaml.
guidance: |-
  The customer is signed in, and the tools act on their account. They know no ids, so never ask for one: look it up with a tool.
  Do not describe what you are going to do: call the tool. Leave out each optional argument that the customer did not give.
  Listing or finding changes nothing. Something is sent, booked, moved, ordered or cancelled only when you call the tool that does it.
  If a tool answers with an error, correct the call and try again. Keep replies to two sentences.
  Dates are YYYY-MM-DD and times are 24-hour HH:MM. Read dates from this calendar:
  {calendar}
weekdays: [월요일, 화요일, 수요일, 목요일, 금요일, 토요일, 일요일]
weeks: [This week, Next week]

# These stand in for the tools' own descriptions, which are written for Handrail's planner.
tools:
  search_documents: Answer a question about opening hours, parking, fees, payment, delivery or other policies.

  list_prescriptions: List the patient's prescriptions with their ids, medicines, reasons and dates. Call it before quote_instructions or resend_prescription.
  quote_instructions: Get the directions for taking a medicine (dose, timing, food). prescription is an id from list_prescriptions.
  resend_prescription: Send a prescription to the patient's phone again. prescription is an id from list_prescriptions.
  list_appointments: List the patient's upcoming appointments with their ids. Call it before find_new_times or cancel_appointment.
  find_slots: Find free times for a new appointment. day and time are what the patient wants; last_day and last_time end a range. doctor is a name or a department.
  book_appointment: Book a new appointment. slot is an id from find_slots.
  find_new_times: Find times to move an existing appointment to. appointment is an id from list_appointments. day and time are the new ones that the patient wants.
  move_appointment: Move an appointment. new_time is an id from find_new_times.
  cancel_appointment: Cancel an appointment. appointment is an id from list_appointments.
  refer_symptoms: Pass symptoms that the patient has now to staff. It is not for questions about prescriptions or appointments.
  ask_pharmacist: Pass a question about side effects, interactions or a missed dose to a pharmacist.
  request_callback: Have staff phone the patient. Leave out phone to use the number on record. note is why or when.

  search_procedures: Show what procedures are, with their downtime and risks. procedures is a list of catalogue ids, such as ["P01"]; or give the customer's concern as query.
  search_clinics: List clinics that offer a procedure, lowest price first. procedure is a catalogue id, area a list of area ids, and budget the most won to pay.
  search_menus: List priced offers that can be booked, with their ids. Give procedure (a catalogue id), and either name (a clinic's name) or area (a list of area ids) and budget (won).
  search_doctors: List doctors. Give name (a clinic's or a doctor's name), or area (a list of area ids).
  search_reviews: Show patients' reviews to the customer. name is a clinic's name, procedure a catalogue id, and query a topic.
  request_booking: Request a consultation. menu is an id from search_menus, so call that first. Give at only if the customer named a time.
  list_requests: List the customer's booking requests with their ids.
  withdraw_request: Cancel a booking request. booking is an id from request_booking or list_requests.

  make_quote: Start a new priced basket for a dish. dish is its name in the catalogue's recipes, and servings the number of people. Give ingredients only for a dish that is not in the recipes. without lists foods to leave out.
  add_dish: Add another dish to the current basket.
  set_servings: Change how many people the current basket feeds.
  remove_items: Take ingredients or dishes out of the current basket, because the customer has them or does not want them.
  add_item: Add one grocery, such as onions, with or without a dish. quantity counts packs unless unit is given.
  replace_ingredient: Use the ingredient new in place of old in the current basket.
  find_products: List other brands and sizes of an ingredient in the basket, with their ids.
  swap_product: Use another brand or size. product is an id from find_products.
  checkout: Place the order for the current basket, when the customer asks to order or buy it.
  list_orders: List the customer's recent orders with their ids, newest first.
  cancel_order: Cancel a placed order. order is an id from checkout or list_orders.
