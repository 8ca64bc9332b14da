# Model-written. Embeddings put "bathroom" as near to "bedroom" as "cart" is to "trolley", so for
# everyday words this file decides. Words joined by = can name the same thing. Two listed words
# that are never joined name different things. Embeddings judge the words that are not listed.
things: >-
  mug = cup = coffee cup = coffee mug, teacup = cup, glass = tumbler, glasses = spectacles = eyeglasses,
  goggles = safety glasses, plate = dish, bowl = dish, pan = frying pan = skillet, pot = saucepan,
  pot = pan, kettle = teapot, fork, spoon, ladle, spatula, knife, jar, jug = pitcher, can = tin,
  bottle, flask, beaker, vial, pipette, test tube, sample = specimen, syringe, needle,
  box = carton, box = crate, box = parcel = package, parcel = package = packet, tote = crate,
  bag = sack, handbag = purse, wallet = purse, backpack = rucksack, suitcase = luggage, basket,
  bucket = pail, drum = barrel, tray, pallet, book = novel = paperback, notebook = notepad,
  magazine, newspaper = paper, letter = mail = envelope, folder = binder = file, report,
  document = paperwork = paper, invoice, contract, clipboard, pen, pencil, marker, stapler, scissors,
  phone = cellphone = mobile = mobile phone = smartphone = telephone, laptop = computer = pc,
  tablet = ipad, keyboard, mouse, monitor = screen, tv = television = telly = tv set, radio, camera,
  remote = remote control = controller = clicker, headphones = headset = earphones, charger,
  cable = cord = wire, battery, usb stick = flash drive = thumb drive, cd = disc = disk = dvd,
  key = keychain = keyring, badge = key card = id card, credit card = bank card = debit card,
  watch = wristwatch, clock, torch = flashlight, lamp = light, candle, vase, plant = houseplant,
  statue = figurine = sculpture = statuette, picture = painting = photo, pillow = cushion,
  blanket = quilt = duvet, towel, cloth = rag = washcloth, sponge, brush, broom, mop, plunger,
  soap = soap bottle = soap dispenser, lotion, shampoo, toothbrush, toothpaste, spray bottle = sprayer,
  tissue = tissue box = kleenex, toilet paper = toilet roll = loo roll, paper towel = kitchen roll,
  medicine = medication = meds = pills, bandage, thermometer, stethoscope, first aid kit = medkit,
  jacket = coat, hat = cap, helmet = hard hat, shirt, sweater = jumper, trousers = pants, scarf,
  shoe = sneaker = trainer, boot, slipper, sock, glove, umbrella, laundry = washing = clothes,
  toy, doll, teddy = teddy bear = stuffed animal, ball, basketball = ball, football = ball, bat,
  racket = racquet, dumbbell = weight = barbell, wrench = spanner, hammer = mallet, screwdriver,
  drill, saw, pliers, toolbox = tool kit, tool, tape, tape measure = measuring tape, screw, bolt,
  nut, nail, ladder, rope, scanner = barcode reader = scan gun, printer, copier = photocopier,
  apple, banana, orange, lemon, lime, pear, peach, tomato, potato, onion, lettuce, egg, bread = loaf,
  cheese, butter, sandwich, cookie = biscuit, cake, salt, pepper, sugar, milk, water, juice, tea,
  coffee, beer, wine, soda = coke = cola, table, desk, table = desk, bench = workbench = worktable,
  nightstand = bedside table = night table = bedstand = bedside cabinet,
  side table = end table = nightstand = night table = bedside table, dining table = dinner table,
  dining table = kitchen table, counter = countertop = worktop, shelf = rack = shelving = shelves,
  bookshelf = bookcase, shelf = bookshelf, shelf = bookcase, cabinet = cupboard, wardrobe = closet,
  dresser = chest of drawers = bureau, drawer, locker, safe, sofa = couch = settee, chair = seat,
  chair = armchair = recliner, stool, ottoman = footstool = footrest, bed, trolley = cart,
  gurney = stretcher, pallet jack = pallet truck, forklift, conveyor = conveyor belt = belt,
  bin = trash = trash can = trash bin = garbage = garbage can = garbage bin = rubbish = rubbish bin =
  dustbin = wastebasket = waste bin = waste paper basket, fridge = refrigerator, freezer, oven,
  stove = cooker = hob = stovetop = stove burner, microwave = microwave oven, toaster, dishwasher,
  washing machine = washer, dryer, coffee machine = coffee maker, sink = basin = washbasin,
  bathtub = tub = bath, shower, toilet = commode = toilet tank, tap = faucet, holder = hanger = hook,
  holder = dispenser, soap bottle = soap pump, safe = vault, book = textbook, candle = candlestick,
  rug = carpet = mat, window, wall, floor, stairs = staircase = steps, elevator = lift, door, gate,
  button = switch, bell = doorbell = buzzer, charger = charging station = charging dock,
  kitchen = kitchenette, bedroom, bathroom = restroom = washroom = toilet = loo = wc,
  living room = lounge = sitting room = family room, dining room, playroom, nursery, guest room,
  hall = hallway = corridor, lobby = foyer = entrance hall, lobby = reception, balcony = terrace,
  patio = terrace, porch, garden = yard = backyard, garage, shed, basement = cellar, attic = loft,
  office = study, meeting room = conference room = boardroom, canteen = cafeteria, library, gym,
  break room = staff room, lab = laboratory, workshop, pantry = larder, ward, pharmacy, warehouse,
  storage = storeroom = stockroom = store, loading bay = loading dock, radiology, cardiology,
  inbound = incoming, outbound = outgoing, shipping = dispatch, receiving, entrance = entry, exit,
  upstairs, downstairs, inside, outside, input, output, doctor = dr, mum = mom = mother = mummy,
  dad = father = daddy, grandma = grandmother = granny, grandpa = grandfather = grandad

# Words that describe a thing without changing what it is. Two of one family contradict.
qualities:
  colour: >-
    red = crimson = scarlet, blue = navy, green, yellow, orange, purple = violet, pink, brown, black,
    white, grey = gray, silver, gold = golden, beige, tan, teal, turquoise, maroon, dark
  size: big = large = huge = bigger = larger, small = little = tiny = smaller, medium, tall, short, long
  weight: heavy, light
  material: wooden = wood, metal = steel, brass, plastic, glass, cardboard, leather, ceramic
  shape: round, square, rectangular, oval
  state: empty, full, clean, dirty, new, old, used, broken, spare
  position: left, right, top = upper, bottom = lower, middle, front, back = rear, north, south, east, west

# Last words that can be left out: a "soap bar" is soap, and the "kitchen area" is the kitchen.
wrappers: >-
  bar, bottle, can, roll, tube, pack, set, pair, bunch, stack, piece, head, shaker, basin, top, unit,
  container
room_wrappers: area, zone, room

# Words that pick out nothing by themselves, or more than a name can.
vague: >-
  it, them, me, other, another, both, all, every, each, everything, something, anything, thing, not,
  no, and, or, but, except, without, with, on, onto, in, into, from, at, by, near, next, under
fillers: the, an, my, our, your, his, her, their, this, these, those, some, is, are, number, please
# "Box of screws" and "box that is red" are turned round into "screws box" and "red box".
connectors: of, to, that, which
answer_fillers: i, mean, meant, want, need, it, it's, that, oh, um, sorry, thanks, yes, use, try, just
yes_words: >-
  yes, y, yeah, yep, yup, ok, okay, sure, correct, yes please, yes it is, yes i do, that's right,
  go ahead, that one, yes that one
numbers: zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve
ordinals: zeroth, first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth
