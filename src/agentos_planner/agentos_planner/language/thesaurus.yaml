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
  phone = cellphone = mobile = mobile phone = smartphone = telephone, laptop = computer = pc = laptop computer = notebook computer,
  tablet = ipad, keyboard, mouse, monitor = screen, tv = television = telly = tv set, radio, camera,
  remote = remote control = controller = clicker = remote controller = tv remote, headphones = headset = earphones, charger,
  cable = cord = wire, battery, usb stick = flash drive = thumb drive, cd = disc = disk = dvd = compact disc,
  key = keychain = keyring, badge = key card = id card, credit card = bank card = debit card,
  watch = wristwatch, clock, torch = flashlight, lamp = light, candle, vase, plant = houseplant,
  statue = figurine = sculpture = statuette, picture = painting = photo, pillow = cushion,
  blanket = quilt = duvet, towel, cloth = rag = washcloth = washrag = flannel, sponge, brush, broom, mop, plunger,
  soap = soap bottle = soap dispenser, lotion, shampoo, toothbrush, toothpaste, spray bottle = sprayer,
  tissue = tissue box = kleenex, toilet paper = toilet roll = loo roll = toilet tissue = tp, paper towel = kitchen roll,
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
  dresser = chest of drawers = bureau, drawer, locker, safe, sofa = couch = settee = loveseat, chair = seat,
  chair = armchair = recliner = lounge chair = easy chair, stool, ottoman = footstool = footrest, bed, trolley = cart,
  gurney = stretcher, pallet jack = pallet truck, forklift, conveyor = conveyor belt = belt,
  bin = trash = trash can = trash bin = garbage = garbage can = garbage bin = rubbish = rubbish bin =
  dustbin = wastebasket = waste bin = waste paper basket = trash basket = recycling bin = waste can =
  garbage pail, fridge = refrigerator, freezer, oven,
  stove = cooker = range = cooktop = hob = stovetop = stove burner, microwave = microwave oven, toaster, dishwasher,
  washing machine = washer, dryer, coffee machine = coffee maker, sink = basin = washbasin,
  bathtub = tub = bath, shower, toilet = commode = toilet tank, tap = faucet, holder = hanger = hook,
  holder = dispenser, soap bottle = soap pump, safe = vault, book = textbook, candle = candlestick,
  toilet paper holder = toilet paper hanger = toilet paper dispenser = toilet paper roll holder =
  toilet roll holder = toilet roll hanger, kettle = tea kettle,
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
  man = gentleman = gent = guy = chap = bloke, woman = lady, child = kid, elderly = old,
  dad = father = daddy, grandma = grandmother = granny, grandpa = grandfather = grandad

# Not the same thing, but what a person may call it. These rank the guesses, and the router may
# take one unasked, unless both nouns are listed above as different things.
related: >-
  tv stand = dresser, tv stand = side table, entertainment center = dresser, vanity = cabinet,
  vanity = counter, drawer = cabinet, drawer = dresser, dresser = cabinet, table = dresser,
  island = table, island = counter, stand = side table, stand = dresser, stand = cart, rack = cart,
  shelf = cart, footrest = stool, stool = ottoman, sofa = armchair, basket = bin, can = bin,
  towel = cloth, cloth = hand towel, cleaner = spray bottle, spray = spray bottle, lotion = soap bottle,
  lotion bottle = soap bottle, pump bottle = soap bottle, dispenser = soap bottle, tube = toilet paper,
  roll = toilet paper, paper roll = toilet paper, tissue = toilet paper, spoon = ladle, goblet = cup,
  glass = cup, vase = glass bottle, jar = glass bottle, pitcher = glass bottle, bottle = vase,
  teapot = watering can, pitcher = watering can, magazine = book, magazine = newspaper, pen = pencil,
  trophy = statue, card = credit card, clock = watch, shaker = salt shaker, bowl = plate, pot = kettle,
  toilet tank = tank, sink = counter, table = counter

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
# These too, but only of furniture: to fetch a lid is not to fetch its box.
furniture_wrappers: lid, tank, cistern, seat, edge, surface, burner, cushion, cover
room_wrappers: area, zone, room

# "This is the ..." names a place if it ends in one of these, or in one of the memory's rooms.
place_nouns: >-
  place, space, spot, corner, nook, alcove, booth, station, dock, base, hub, centre, center, section,
  suite, quarters, passage, passageway, walkway, vestibule, atrium, gallery, concourse, mezzanine,
  staircase, stairs, stairway, veranda, deck, courtyard, greenhouse, barn, stable, hangar, carport,
  laundry, utility, larder, scullery, galley, closet, cloakroom, loo, wc, lavatory, ensuite, sauna,
  snug, parlour, parlor, salon, diner, cafe, bistro, restaurant, bar, mess, dorm, dormitory, chapel,
  auditorium, theatre, theater, cinema, archive, vault, makerspace, workspace, workstation, lane,
  surgery, icu, radiology, cardiology, triage, inbound, outbound, assembly, production, checkout
no_place_nouns: >-
  work, home, house, building, apartment, flat, school, hospital, airport, elevator, lift, doorway
plain_places: room, place, area, spot, space, location, zone, corner, section, way, one, end, day, user
# "This is the wrong room" and "the key to the lab" name nothing; "the back office" does.
no_name_words: >-
  wrong, right, correct, same, next, last, only, better, worse, worst, nice, lovely, good, bad, very,
  really, definitely, probably, maybe, perhaps, still, called, named, dangerous, perfect, ideal, problem
name_words: guest, west, northwest, southwest, rest, test, nest, forest, back, front, upstairs, downstairs

# Words that pick out nothing by themselves, or more than a name can.
vague: >-
  it, them, me, other, another, both, all, every, each, everything, something, anything, thing, not,
  no, and, or, but, except, without, with, on, onto, in, into, from, at, by, near, next, under,
  upstairs, downstairs
fillers: the, an, my, our, your, his, her, their, this, these, those, some, is, are, number, please
# "Box of screws" and "box that is red" are turned round into "screws box" and "red box".
connectors: of, to, that, which
answer_fillers: i, mean, meant, want, need, it, it's, that, oh, um, sorry, thanks, yes, use, try, just
yes_words: >-
  yes, y, yeah, yep, yup, ok, okay, sure, correct, right, exactly, it is, i do, that's right, go ahead,
  go on, go for it, that one, that's it, that's the one, do it, do, of course, fine, alright, all right
no_words: no, n, nope, nah, wrong, that's wrong, not that, not that one, neither, none, none of them
stop_words: >-
  stop, halt, freeze, abort, cancel, wait, whoa, hold on, hold it, hang on,
  stop it, stop that, stop moving, stop now, stop right there, emergency stop,
  don't, don't move, enough, that's enough
retractions: never mind, nevermind, forget it, forget that, cancel that, leave it, skip it
courtesies: please, thanks, thank, you, robot, oh, um, uh, hey, actually, just
numbers: zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve
ordinals: zeroth, first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth

# Words that say how many or which, and not what.
every: all, every, each, both, everything, whatever
any: any, either, whichever, anything, something, nearest, closest
other: other, another, different, others, rest
nounless: one, ones, thing, things, item, items, object, objects, stuff, them, it, else
thing_pronouns: it, that, this, that one, this one, same, same one
group_pronouns: them, they, those, these, both, them all, them both, both of them, all of them, all of it
person_pronouns: her, him, them, she, he, they
place_pronouns: there, over there, same place
speaker: me, us, here, over here, myself
at_words: on, in, from, at, off, inside
near_words: >-
  near, by, beside, next, close, closest, closer, nearest, nearer, left, right, front, behind, under,
  underneath, below, above, alongside, against, opposite
far_words: far, farthest, furthest, farther, further
except_words: not, except, but, isn't

# How a sentence joins the order before. ^ marks the start of the sentence, and _ a copied phrase.
cues:
  instead: instead, change of plan, forget that, scrap that, scratch that
  after: >-
    ^ then, ^ and then, ^ next, _ next, after that, after the, after this, afterwards, afterward, later,
    when you're done, when you are done, when you finish, when you're finished, when you are finished,
    when you're through, when you are through, when you've, when you have finished, when you have done, when that's, when that is, with that done,
    once you, once you've, once you're, once that, once that's, after you, after you've, after all that,
    ^ lastly, ^ finally
  before: first, before that, before you do
  also: also, too, as well, ^ and, ^ plus, ^ sorry and, while you're, while you are, don't forget, same,
    on your way, on the way, one more thing, another thing, one other thing, in addition, additionally
  only: only, ^ just
  correction: ^ no, not, meant, i mean, wrong, oops, sorry, actually, make that, make it, change
idle_in_a_description: >-
  a, an, the, some, any, my, your, his, her, their, our, is, are, was, s, of, pair, coloured, colored,
  he, she, it, they, got, lost, missing, um, uh, somewhere

# What makes a phrase the description of a person.
people: >-
  person, someone, somebody, anyone, anybody, whoever, man, woman, lady, gentleman, gent, guy, chap,
  bloke, dude, fellow, lad, lass, boy, girl, child, kid, toddler, baby, teenager, teen, youth, adult,
  pensioner, senior, stranger, visitor, guest, customer, shopper, client, patient, resident, tourist,
  passenger, pedestrian, student, pupil, schoolboy, schoolgirl, teacher, nurse, doctor, surgeon,
  paramedic, porter, orderly, courier, driver, guard, officer, warden, worker, technician, engineer,
  cleaner, janitor, gardener, jogger, runner, cyclist, waiter, waitress, chef, cashier, clerk, vendor,
  guide, volunteer, attendant, steward, usher, curator, artist, musician, busker, photographer,
  postman, hiker, walker, skater, swimmer, dancer, painter, builder, mechanic, plumber, electrician,
  barista, baker, cook, farmer, sailor, soldier, priest, receptionist, pharmacist, librarian, lifeguard,
  policeman, policewoman, businessman, businesswoman, commuter, traveller, neighbour, manager, friend, son, daughter, mother, father, husband, wife, grandmother, grandfather
worn: >-
  wearing, dressed, jacket, coat, raincoat, overcoat, anorak, parka, blazer, cardigan, jumper, sweater,
  hoodie, fleece, shirt, blouse, top, vest, waistcoat, dress, skirt, gown, robe, suit, uniform, scrubs,
  overalls, apron, trousers, jeans, shorts, pyjamas, tracksuit, scarf, headscarf, shawl, tie, hat, cap,
  beanie, beret, helmet, boots, shoes, glasses, sunglasses, beard, moustache, hair, ponytail, wheelchair,
  cane, crutches, pram, pushchair, stroller, lanyard, headphones, mask, gloves
builds: >-
  elderly, older, young, younger, teenage, aged, bearded, bald, blond, blonde, haired, slim, thin, stout,
  frail, pregnant, uniformed, masked
anybody: someone, somebody, anyone, anybody, people, everyone, everybody, around, whoever
anywhere: building, area, place, premises, grounds, house, here, hospital, museum, shop, park, street
seeking: find, find me, find us, look for, looking for, search for, hunt for, locate, track down
whereabouts: where, where's, whereabouts, location, position
# With a colour, these are searched for. Any other unknown noun may have been misheard.
portable: >-
  apron, backpack, badge, bag, ball, balloon, bandage, basket, battery, belt, binder, blanket, book, boot,
  bottle, bowl, box, bracelet, briefcase, brush, bucket, cable, calculator, camera, can, candle, cane, cap,
  card, cardigan, carton, case, charger, clipboard, cloth, coat, comb, container, cup, cushion, diary, doll,
  drill, envelope, file, flashlight, flask, folder, frisbee, glasses, glove, goggles, hammer, handbag,
  handkerchief, hat, headphones, headset, helmet, holdall, hoodie, jacket, jar, jug, jumper, key, kettle,
  kit, kite, lamp, lanyard, laptop, leash, lunchbox, magazine, marker, mask, mat, mitten, mug, napkin,
  necklace, notebook, notepad, package, packet, parasol, parcel, pen, pencil, phone, pillow, plate, pliers,
  pot, pouch, purse, racket, radio, raincoat, remote, ring, rope, rucksack, ruler, sandal, satchel, scarf,
  screwdriver, shawl, shirt, shoe, slipper, sneaker, sock, spanner, sponge, stapler, stick, suitcase,
  sunglasses, sweater, tablet, tape, teapot, teddy, thermos, tin, toolbox, torch, tote, towel, toy, trainer,
  tray, tub, tumbler, umbrella, vase, vest, wallet, watch, whistle, wrench
# At the end of a message, these are said to the robot.
after_a_message: >-
  please, pls, thanks, thank, cheers, ta, robot, for, too, also, as, instead, first, now, right, asap, will,
  would, can, could, ok, okay, if, unless, when, whenever, once, before, after, afterwards, and, then, but,
  or, so, otherwise, else, not, no, while, because, since, from, um, uh, straight, immediately, quickly, next

# The words of a condition, after its subject.
negations: not, no, never, cannot, cant, dont, isnt, arent, unable, fail, nowhere, missing, gone, lost
idle_in_a_test: >-
  is, are, was, were, be, been, has, have, had, do, does, did, can, could, ca, wo, will, to, you, still,
  already, now, yet, longer, left, happens, happen, turns, seems, appears, looks, manage, able, properly,
  fully, completely, currently, actually, really, indeed, standing, sitting, lying, wide, switched,
  turned, again, luck, any, more, anymore
finding: >-
  find, finding, found, see, seen, spot, locate, come across, run into, bump into, meet, turn up, up,
  sign of, around, about, anywhere
there: there, in there, on there, in, over there
# A condition with any other word is refused, since the robot would take it for false.
visible_states: >-
  on, off, out, running, stopped, idle, working, playing, ringing, beeping, flashing, blinking, lit, unlit,
  dark, bright, burning, smoking, boiling, steaming, spinning, moving, charging, charged, flat, plugged in,
  unplugged, active, inactive, armed, disarmed, done, finished, ready, busy, in use, free, vacant,
  available, occupied, taken, empty, full, half full, low, stocked, overflowing, leaking, dripping,
  flooded, wet, dry, damp, clean, dirty, tidy, messy, broken, cracked, damaged, intact, faulty, jammed,
  stuck, blocked, clear, out of order, out of service, out of paper, out of stock, sold out, down,
  raised, lowered, upright, fallen, covered, uncovered, sealed, wilted, wilting, blooming, frozen,
  open, closed, locked, unlocked, asleep, awake, seated, made, unmade
# These set no condition.
idle_ifs: >-
  if possible, if at all possible, if necessary, if needed, if need be, if not, if it's not too,
  if it is not too, if it isn't too, if it's not a, if it's no, if it's ok, if it's okay, if it's all right,
  if it's alright, if that's ok, if that's okay, if that's all right, if that's alright, wonder if,
  wondering if, wondered if, even if, as if, mind if, if memory serves,
  whenever you're ready, whenever you are ready, whenever you can, whenever you like, whenever suits,
  whenever you get a, whenever you have a, whenever convenient, whenever it's convenient
