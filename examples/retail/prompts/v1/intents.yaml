welcome: I can look up, cancel, return, exchange or change your orders.
hints: [Show my orders, Cancel my order, I want to return something, Change my address]
arrived_or_not: Has that order arrived yet?

intents:
  orders:
    title: See my orders
    description: See orders, their status, totals and tracking.
    examples:
      - Show my orders
      - What have I ordered?
      - Where is my order?
      - What is the status of order W1234567?
      - "Show me order #W7654321"
      - Has my package shipped yet?
      - What is the tracking number?
      - How much did I pay for my last order?
      - List my recent purchases
      - Which items are in that order?
      - When will my delivery arrive?
      - Look up my order details
  account:
    title: See my account
    description: See the default address, payment methods and gift card balance.
    examples:
      - Show my account
      - What is my gift card balance?
      - Which cards do I have on file?
      - What address do you have for me?
      - How much is left on my gift card?
      - List my payment methods
      - Show my profile
      - Which email is on my account?
  products:
    title: Look up a product
    description: A product's options, prices and stock.
    examples:
      - Which desk lamps do you sell?
      - What colors does the backpack come in?
      - Is the blue t-shirt in stock?
      - How much is the electric kettle?
      - Show me the options for headphones
      - What sizes are available for hiking boots?
      - Do you have any laptops?
      - What is your cheapest camera?
      - How many kinds of water bottle are available?
      - Do you sell bicycles?
      - What kinds of chairs do you have?
      - What watches do you carry?
  cancel:
    title: Cancel an order
    description: Cancel a whole order that has not shipped.
    instructions: Single items cannot be cancelled. Never cancel a whole order for someone who asked to drop one item.
    examples:
      - Cancel my order
      - "Please cancel order #W1234567"
      - Cancel W7654321, I ordered it by mistake
      - I no longer need the order with the lamp, cancel it
      - Cancel all my pending orders
      - I placed an order by mistake
      - Stop my order before it ships
      - I want to cancel the order with the backpack
      - Call off my purchase, it is no longer needed
      - Can I still cancel?
  return:
    title: Return items
    description: Return delivered items for a refund.
    examples:
      - I want to return something
      - Return the keyboard
      - "Return the lamp and the kettle from order #W1234567"
      - I'd like to send back the boots for a refund
      - Return everything in my order
      - Return the camera and refund my gift card
      - The watch is broken and I want my money back
      - Can I get a refund for the chair?
      - Start a return for W7654321
      - Send the headphones back and refund my PayPal
  swap:
    title: Exchange or change items
    description: Swap ordered items for another size, color or option, before or after delivery.
    instructions: >
      Run list_variants for the products first. If you cannot tell whether the order is pending or delivered,
      run list_orders with it and replan.
    examples:
      - I want to exchange something
      - Exchange the keyboard for one with clicky switches
      - "Exchange the lamp in order #W1234567 for a black one"
      - Swap my t-shirt for a larger size
      - Change the backpack in my pending order to the green one
      - Modify the items in order W7654321
      - I ordered the wrong color, can I switch it?
      - Replace the kettle with the glass version and charge my card
      - The boots are too small, I need a size up
      - Can I upgrade the laptop I ordered to the bigger model?
      - Change my headphones to the wireless ones
  payment:
    title: Change how an order is paid
    description: Pay for a pending order with another method.
    examples:
      - Change the payment method of my order
      - "Pay for order #W1234567 with my gift card instead"
      - Use my other card for that order
      - Switch my order to PayPal
      - I paid with the wrong card
      - Charge my Visa instead
      - Can I pay a different way?
      - Put W7654321 on my credit card
  address:
    title: Change an address
    description: Change a pending order's address, or the account's default one.
    instructions: To copy an address from an order or the account, read it and replan.
    examples:
      - Change my address
      - I have moved
      - Update my default address to 12 Oak Street, Suite 4, Austin, TX 78701
      - "Ship order #W1234567 to 9 Pine Road, Denver, CO 80202"
      - Change the shipping address of my order
      - Send my order to a different address
      - The delivery address is wrong
      - Use the address from my other order
      - Deliver W7654321 to my new home instead
      - Correct the suite number on my account
  small_talk:
    description: Greetings, thanks and anything that is not about the shop.
    examples: [Hello, Hi there, Thanks, Thank you very much, Goodbye, What can you do?, Good morning, That is all]
  person:
    title: Talk to a person
    description: Asks for a person.
    examples:
      - I want to talk to a person
      - Transfer me to a human agent
      - Get me a manager
      - Can I speak to someone?
      - Connect me with customer support staff
      - I need a real human
