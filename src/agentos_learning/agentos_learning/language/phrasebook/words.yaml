# Model-written words that fill the templates. Each entry is a list, separated by commas.
item: >-
  book, mug, cup, box, bottle, phone, keys, wallet, glasses, remote, laptop, tablet, charger, pen,
  notebook, newspaper, magazine, towel, blanket, pillow, slippers, shoes, umbrella, jacket, hat,
  scarf, backpack, handbag, apple, banana, orange, sandwich, milk, juice, coffee, tea, water bottle,
  glass of water, cup of tea, can of soda, bag of rice, plate, bowl, spoon, fork, knife, kettle,
  teapot, frying pan, lunch box, cereal, salt, sponge, soap, toothbrush, hair dryer, medicine, pills,
  teddy bear, ball, toy car, doll, puzzle, dumbbell, yoga mat, vase, candle, plant, watering can,
  lamp, radio, fan, torch, batteries, headphones, camera, guitar, letter, envelope, mail, laundry,
  laundry basket, broom, mop, bucket, dog leash, parcel, package, carton, crate, tote, pallet,
  scanner, barcode reader, label printer, packing tape, tape gun, shrink wrap, box cutter, clipboard,
  manifest, hard hat, safety vest, gloves, goggles, toolbox, wrench, hammer, screwdriver, drill,
  pliers, tape measure, spirit level, bolts, gasket, bearing, valve, motor, cable, extension cord,
  paint can, oil can, battery pack, spare part, circuit board, multimeter, soldering iron, sensor,
  beaker, flask, pipette, test tube, sample, sample tray, petri dish, reagent, vial, slide, lab coat,
  microscope, stapler, folder, binder, report, contract, invoice, printout, toner, marker, mouse,
  keyboard, usb stick, badge, key card, projector, scissors, hole punch, syringe, bandages, gauze,
  thermometer, stethoscope, blood sample, chart, saline bag, linen, meal tray, first aid kit,
  oxygen mask, crutches, inhaler, fire extinguisher, brass key, can opener, light bulb, alarm clock,
  board game, ice pack, cutting board, drinks, snacks, groceries, paperwork, tools, rubbish, trophy,
  walkie talkie, helmet, rope, brick, sack, drum, canister, jar, tin, tray, case, kit, bag, key, file,
  cleaning spray, dust pan, order, delivery, prototype, widget, gizmo, coil, filter, pump, watch,
  pair of socks, roll of tape, stack of papers, set of keys, box of screws, bunch of flowers, switch
items: >-
  books, mugs, cups, boxes, boxes, bottles, parcels, packages, crates, totes, tools, samples, keys,
  towels, plates, toys, shoes, folders, trays, cartons, vials, cans, bags, pillows, cables, things,
  items, apples, balls, dishes, parts, letters, beakers, helmets
pronoun: it, it, it, it, it, that, them, this, those, both, that one, both of them, them all
anything: everything, everything, whatever, anything, all
other: other one, other one, other one, other, other ones
there: there, there, over there
her: her, him, them
bin: bin, trash, garbage, trash can, rubbish bin, waste basket, recycling, garbage can, dustbin
surface: >-
  table, desk, shelf, counter, bench, workbench, trolley, cart, rack, nightstand, bedside table,
  coffee table, dining table, side table, kitchen counter, sofa, couch, bed, chair, armchair, stool,
  dresser, cabinet, cupboard, wardrobe, bookcase, bookshelf, shoe rack, toy shelf, windowsill, sink,
  fridge, stove, oven, dishwasher, washing machine, bin, basket, drawer, tv stand, piano, mat, rug,
  packing table, returns shelf, conveyor, conveyor belt, pallet, pallet jack, forklift, loading dock,
  charging station, dock, charger, drop off point, pick station, scale, locker, cage, outbound rack,
  inspection table, assembly line, lathe, tool wall, fume hood, centrifuge, incubator, freezer,
  lab bench, autoclave, printer, front desk, reception desk, filing cabinet, whiteboard, in tray,
  water cooler, nurses station, supply cart, gurney, medicine cabinet, window, stairs, elevator,
  lift, entrance, exit, tv, fireplace, podium, sideboard, island, hatch, mailbox, press, stand, base
room: >-
  kitchen, bedroom, bathroom, living room, lounge, dining room, playroom, hallway, hall, corridor,
  balcony, garage, garden, patio, porch, basement, attic, study, pantry, nursery, guest room,
  laundry room, utility room, office, meeting room, conference room, lobby, reception, break room,
  canteen, mail room, server room, copy room, library, lab, laboratory, clean room, cold room,
  workshop, storage, store room, stockroom, warehouse, loading bay, dock, shipping, receiving,
  dispatch, staging area, packing area, quality control, yard, ward, pharmacy, radiology, icu,
  waiting room, operating theatre, triage, gym, studio, classroom, foyer, den, cellar, atrium,
  archive, goods in, mezzanine, machine shop, first floor, east wing, shed, terrace, toilet
numbered_place: >-
  shelf, bay, rack, aisle, bench, station, table, desk, room, ward, bed, dock, zone, bin, lab, line,
  cell, gate, locker, office, cart, lane, area, pallet, slot
numbered_item: box, parcel, tote, sample, crate, order, kit, tray, package, part, key, vial, carton
label: >-
  a, a, a, b, b, c, d, e, f, x, 1, 2, 3, 4, 5, 7, 9, 12, 15, 42, 101, 204, a1, b2, c4, 3b, one, two,
  three, four, six, number 2, number five
quality: >-
  red, blue, green, yellow, black, white, grey, brown, orange, pink, purple, silver, big, small,
  large, little, heavy, light, empty, full, old, new, spare, clean, dirty, broken, wooden, metal,
  plastic, glass, steel, cardboard, tall, long, round, fragile, sealed, open, other, left, second,
  dark blue, small red, big green, urgent, sterile, cold, used, striped
position: >-
  top, bottom, left, right, north, south, east, west, front, back, main, big, small, white, black,
  wooden, metal, low, upper, corner, far, spare, second, kitchen, office, lab, hall, bedroom, storage,
  sorting, shipping, repair, test, guest, round, blue, green
person: >-
  sam, alice, bob, maria, john, priya, chen, omar, lena, tom, kate, raj, yuki, carlos, fatima, ben,
  anna, david, emma, noah, olga, ivan, grace, mark, bill, sofia, liam, aisha, max, zoe, mum, dad,
  grandma, grandpa, dr patel, doctor lee, nurse kim, mr jones, mrs smith, professor adams, uncle joe
role: >-
  nurse, doctor, patient, manager, supervisor, technician, driver, receptionist, guest, visitor,
  operator, foreman, packer, engineer, customer, pharmacist, courier, chef, guard, intern
door: >-
  door, door, door, front door, back door, side door, main door, fire door, gate, hatch, shutter,
  sliding door, roller door, patio door, glass door, red door, north gate, security gate, door 2
button: >-
  button, button, call button, door button, red button, green button, start button, lift button,
  elevator button, release button, doorbell, bell, buzzer, switch, alarm button, button 3, exit button
device: >-
  radio, tv, lights, light, lamp, fan, heating, oven, stove, kettle, music, alarm, printer, computer,
  conveyor, microwave, air conditioning, tap, coffee machine, pump, projector, centrifuge, wifi
news: >-
  dinner is ready, lunch is here, i am running late, the meeting starts at 3, the truck has arrived,
  i'll be there soon, it is time to go, hello, good morning, thank you, we need more tape,
  the results are in, there is a call waiting, the order is packed, i said hi, the taxi is outside,
  the shift ends early, we are out of milk, the printer is jammed, happy birthday, the lab is closed
other_verb: >-
  wash, clean, wipe, dust, polish, scrub, rinse, dry, fold, iron, cut, slice, chop, peel, cook, boil,
  heat, heat up, microwave, bake, fry, eat, drink, taste, smell, stir, mix, shake, pour, fill, refill,
  empty, spill, break, smash, crush, burn, destroy, tear, rip, kick, hit, punch, throw, drop, flip,
  spin, rotate, tip over, knock over, fix, repair, paint, draw, sign, read, print, copy, shred, sell,
  buy, order, pay for, count, weigh, measure, label, wrap, unwrap, unpack, seal, assemble, take apart,
  charge, plug in, unplug, connect, disconnect, reboot, reset, calibrate, sterilise, water, feed,
  sharpen, inflate, hide, steal, guard, photograph, describe, push,
  pull, turn on, turn off, switch on, switch off, start, stop, play with, juggle, wear, use, lock,
  tidy, vacuum, mop, sweep, sort, replace, set fire to, sit on, climb, cover,
  scan, test, recycle, freeze, melt, grind, bend, squeeze, stab, crack, shatter, soak, sand, weld,
  disinfect, decorate, rename, delete, install, update, translate, price, admire, lick, bury, light
# For errands.yaml.
someone: >-
  man, man, man, woman, woman, woman, lady, gentleman, boy, girl, child, person, guy, kid, teenager,
  visitor, customer, patient, nurse, doctor, courier, guard, tourist, shopper, student, worker,
  gardener, jogger, guest, cleaner, waiter, porter, cyclist, toddler, passenger, guide, vendor
build: >-
  elderly, old, young, tall, short, little, bearded, blonde, bald, grey haired, middle aged, older,
  slim, dark haired, teenage, small, lost
garment: >-
  jacket, coat, cap, hat, scarf, dress, shirt, t shirt, sweater, hoodie, raincoat, vest, apron, suit,
  uniform, cardigan, skirt, helmet, gown, blazer, jumper, tie, overalls, scrubs, boots, beanie
accessory: >-
  glasses, a beard, a walking stick, a backpack, a pram, a camera, a suitcase, a clipboard, a cane,
  grey hair, long hair, a ponytail, a dog, headphones, an umbrella, a name badge, crutches, sunglasses
colour: red, blue, green, yellow, black, white, grey, brown, orange, pink, purple, striped, navy, dark blue
detail: handle, strap, lid, label, sticker, logo, stripe, ribbon, cover, zip, tag
appliance: >-
  oven, stove, kettle, tv, lamp, heater, fan, printer, projector, monitor, pump, tap, sprinkler, iron,
  coffee machine, washing machine, dishwasher, freezer, fridge, generator, fountain, till, kiosk, bin,
  street light, ventilator, drip, display case, screen, radio, boiler, grill, water tank, mailbox,
  vending machine, ticket machine, charger, compressor, conveyor, alarm panel, bird feeder, shelf, bed 4
status: >-
  on, on, on, on, off, off, still on, switched on, switched off, turned on, turned off, running, empty,
  empty, full, still running, lit, working, broken, leaking, occupied, free, dirty, not on, not empty,
  already off, flashing, in use, out of order, wet, dry, charging, overflowing, out of paper
status_verb: isn't on, has been left on, was left on, isn't running, isn't empty, looks full, happens to be on, turns out to be empty
door_state: >-
  open, open, open, open, closed, closed, shut, shut, still open, locked, unlocked, not closed, not shut,
  ajar, already closed, already open, standing open, properly shut, wide open
door_verb: isn't closed, isn't shut, has been left open, was left open, isn't open, happens to be open, isn't locked
she: she, he
miss: can't find, can't find, cannot find, don't find, can't see, don't see, can't locate, fail to find, do not find
spot: find, find, see, spot, can find, come across, do find, manage to find
notice: >-
  the tour starts in five minutes, her taxi is here, his table is ready, the shop closes at six,
  the doctor will see her now, visiting hours are over, his order is ready for collection,
  her son is waiting at the entrance, the bus is leaving, the oven is on, the gate is open,
  dinner is cooking, we found the wallet, the meeting has moved to room 4, it needs emptying,
  the gallery is closing soon, her prescription is ready, i will be late, the parcel has arrived,
  to call the front desk, to wait by the entrance, not to worry, the floor is wet, i need help,
  the keys are at reception, someone is looking for him, it's time for his medicine, all is well
venue: >-
  gallery, gift shop, cafe, cloakroom, ticket hall, sculpture court, greenhouse, orchard, courtyard,
  plaza, bus stop, car park, market, playground, fitting room, checkout, bakery, nurses station,
  day room, x ray, east gallery, rose garden, pool area, main street, food court, platform 2
