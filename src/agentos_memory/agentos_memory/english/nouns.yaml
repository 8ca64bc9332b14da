# Model-written. A listed noun is evidence that a sentence is about the physical world. An unlisted
# one is still read where the grammar leaves little doubt. Nouns are in the singular.
things: >-
  mug, cup, teacup, glass, tumbler, spectacle, sunglass, goggle, plate, dish, bowl, pan, pot,
  saucepan, kettle, teapot, fork, spoon, knife, spatula, jar, jug, can, tin, bottle, flask, thermos,
  beaker, vial, pipette, tube, sample, syringe, box, carton, crate, parcel, package, packet, tote,
  bag, sack, handbag, purse, wallet, backpack, rucksack, suitcase, briefcase, luggage, basket,
  bucket, drum, barrel, tray, pallet, book, notebook, notepad, magazine, newspaper, paper, letter,
  mail, envelope, folder, binder, file, document, paperwork, invoice, clipboard, pen, pencil,
  marker, stapler, scissor, phone, smartphone, laptop, computer, pc, tablet, ipad, keyboard, mouse,
  monitor, screen, tv, television, radio, camera, remote, controller, headphone, headset, earbud,
  charger, cable, cord, adapter, battery, key, keycard, badge, card, passport, ticket, watch, clock,
  torch, flashlight, lamp, light, candle, vase, plant, flower, pillow, cushion, blanket, towel,
  cloth, sponge, brush, broom, mop, soap, shampoo, toothbrush, tissue, medicine, medication, med,
  pill, inhaler, bandage, thermometer, kit, jacket, coat, hat, cap, helmet, shirt, sweater, scarf,
  shoe, boot, slipper, sock, glove, vest, umbrella, clothe, laundry, toy, doll, teddy, ball, wrench,
  spanner, hammer, screwdriver, drill, plier, toolbox, tool, tape, screw, bolt, ladder, rope,
  scanner, printer, copier, projector, router, server, speaker, apple, banana, orange, lemon, fruit,
  egg, bread, cheese, butter, sandwich, cookie, biscuit, cake, snack, grocery, leftover, salt,
  sugar, milk, water, juice, tea, coffee, espresso, latte, cappuccino, beer, wine, soda, cola,
  cereal, trolley, cart, forklift, jack, wheelchair, walker, cane, bike, bicycle, scooter,
  extinguisher, door, window, gate, blind, curtain, shutter, lid, hatch, valve, tap, faucet, fan,
  heater, heating, radiator, alarm, machine, toaster, blender, vacuum, iron, pump, motor, sensor,
  switch, lock, chart, report, cone, obstacle, guitar, cat, dog, leash, spill, puddle, container,
  lunchbox, shipment, equipment, instrument, calculator, cartridge, toner, cement, paint, cardigan,
  hoodie, jumper, coin, cash, ring, necklace, album, diary, contract, receipt, mask, gown, linen,
  sheet, crutch, hoist, stethoscope, nail, hose, spade, rake, trowel, mower, lawnmower, cylinder,
  canister, tank, barcode, lanyard, fob, dongle, webcam, tripod, microphone, console, kindle,
  lighter, comb, razor, hairdryer, napkin, mitt, apron, racket, skateboard, pram, stroller, pizza,
  soup, yoghurt, yogurt, rice, pasta, flour, oil
furniture: >-
  table, desk, bench, workbench, nightstand, counter, countertop, worktop, island, shelf, rack,
  bookshelf, bookcase, cabinet, cupboard, wardrobe, closet, dresser, drawer, locker, safe, sofa,
  couch, chair, armchair, seat, stool, bed, sideboard, mantel, mantelpiece, windowsill, sill, ledge,
  hook, hanger, peg, stand, floor, rug, carpet, mat, wall, sink, basin, bath, bathtub, shower,
  fridge, refrigerator, freezer, oven, stove, hob, microwave, dishwasher, washer, dryer, bin, trash,
  hamper, pocket, case, chest, trunk, conveyor, belt, dock, station, workstation, mailbox, doorstep,
  car, van, truck, lorry, stair, piano, board, whiteboard, slot, compartment, cubby, pigeonhole
movable: car, van, truck, chair, stool, case, bin, trash, hamper, rug, mat
rooms: >-
  room, kitchen, kitchenette, bedroom, bathroom, restroom, toilet, lounge, study, office, hall,
  hallway, corridor, lobby, foyer, entrance, entryway, exit, doorway, landing, porch, patio, balcony,
  terrace, garden, yard, backyard, garage, shed, basement, cellar, attic, loft, pantry, nursery,
  lab, laboratory, workshop, studio, library, gym, cafeteria, canteen, reception, mailroom,
  storeroom, stockroom, storage, store, warehouse, depot, bay, aisle, zone, area, ward, pharmacy,
  clinic, hospital, classroom, school, boardroom, building, wing, annex, elevator, lift, stairwell,
  driveway, home, house, apartment, flat, work, shop, supermarket, airport, park, shipping,
  receiving, packing, dispatch, department, cubicle, conservatory, den, playroom
# "The door to the lab" is the lab door.
fixtures: door, window, gate, light, lamp, blind, curtain, heater, heating, radiator, fan, tap, alarm
people: >-
  person, man, woman, boy, girl, child, kid, baby, guy, lady, mom, mum, mother, dad, father, parent,
  grandma, grandpa, grandmother, grandfather, granny, sister, brother, son, daughter, wife, husband,
  partner, aunt, uncle, cousin, family, friend, neighbour, neighbor, roommate, colleague, coworker,
  boss, manager, supervisor, nurse, doctor, patient, carer, cleaner, janitor, courier, postman,
  driver, technician, engineer, electrician, plumber, operator, worker, picker, guard, security,
  receptionist, visitor, guest, customer, intern, student, teacher, robot, user, team, staff,
  housekeeping, maintenance, porter, chef, crew
titles: dr, mr, mrs, ms, miss, prof, professor, doctor, nurse, aunt, uncle, grandma, grandpa
pictures: photo, photograph, photography, picture, image, view, shot, snapshot, closeup, close-up, frame
# "A pair of scissors" is read as scissors, and "the corner of the desk" as the desk.
amounts: pair, bunch, couple, set, stack, pile, group, lot, row
parts: top, corner, edge, side, middle, centre, center, back, front, bottom, end, foot, surface, left, right
qualities: >-
  red, orange, yellow, green, blue, purple, pink, brown, black, white, grey, gray, silver, gold,
  small, little, big, large, tall, old, new, spare, wooden, metal, plastic, cardboard, steel, top,
  bottom, upper, lower, far, front, rear, middle, empty, full, dirty, wet
# With one of these a phrase is an opinion or a figure of speech.
judgements: >-
  nice, good, better, best, bad, worse, worst, great, awesome, amazing, wonderful, fantastic, incredible,
  perfect, tough, rough, same, wrong, whole, real, true, only, own, special, similar, different,
  positive, negative, important, fun, happy
abstractions: >-
  love, trouble, roll, time, day, night, week, weekend, month, year, hour, minute, moment, morning,
  afternoon, evening, life, world, way, thing, stuff, idea, thought, mind, heart, soul, spirit,
  hope, dream, goal, plan, fun, joy, peace, luck, faith, trust, pride, fear, pain, stress, doubt,
  mood, shock, awe, danger, risk, charge, control, touch, need, fact, truth, point, reason, answer,
  problem, issue, matter, fault, blame, mistake, error, chance, choice, option, offer, deal, deadline,
  meeting, call, talk, chat, party, event, class, lesson, course, game, match, race, show, concert,
  trip, journey, holiday, break, rest, nap, walk, run, ride, hike, look, lead, step, turn,
  job, career, project, business, task, schedule, calendar, agenda, list, budget, price, cost,
  account, email, inbox, message, news, story, word, name, password, link, website, internet, web,
  cloud, app, thread, code, bug, data, database, system, page, chapter, music, song, movie,
  film, art, nature, weather, sky, sun, rain, air, wind, future, past, present, history, memory,
  effort, energy, power, strength, health, success, progress, process, support, help, advice, care,
  courage, hobby, habit, style, focus, balance, change, growth, impact, value, beauty, comfort,
  feeling, meaning, beginning, start, end, top, side, edge, middle, back, front, line, track, path,
  road, move, go, loop, fence, verge, brink, horizon, radar, hold, fire, sale, leave, duty, loss,
  hurry, rush, mess, bit, lot, kind, sort, type, part, place, spot, state, shape, order, use, level,
  stage, role, rule, secret, surprise, magic, vibe, blast, smile, voice, head, face, eye, ear, hand,
  arm, leg, foot, finger, neck, shoulder, knee, ankle, wrist, nose, mouth, throat, stomach, skin, blood,
  cold, flu, fever, headache, question, interview, exam, test, result, score, record, number, one,
  credit, interest, pressure, heat, coast, dark, clear, breakfast, lunch, dinner, bus, train, taxi,
  flight, plane, challenge, adventure, skill, talent, lookout, mend, map, stock, view, sense,
  congrat, congratulation, thank, cheer, launch, court, routine, pleasure, favour, favor, frame,
  background, foreground
abstract_endings: ness, ity, tion, sion, ment, ship, hood, ance, ence, ism, ogy, cy
idioms: >-
  in the zone, on board, on the phone, on the ball, on the house, in case, in store,
  in the hot seat, in hot water, in deep water, in the light, at the drawing board, on screen,
  on the screen, on tv, on television, on the radio, on paper, on camera, on file, on medication,
  on watch, in the card, on the card, on the computer, on the laptop, on the server, in the document,
  in the area, against the clock, under the weather, under the radar, under the impression,
  next to the point, behind the time
# A thing taken "to" one of these is then on it, in it or at it.
surfaces: >-
  table, desk, bench, workbench, nightstand, counter, countertop, worktop, island, shelf, rack,
  bookshelf, bookcase, dresser, sofa, couch, chair, armchair, seat, stool, bed, sideboard, mantel,
  mantelpiece, windowsill, sill, ledge, hook, hanger, peg, stand, floor, rug, carpet, mat, wall,
  stove, hob, conveyor, belt, doorstep, stair, piano, board, tray, pallet, trolley, cart
enclosures: >-
  cabinet, cupboard, wardrobe, closet, drawer, locker, safe, sink, basin, bath, fridge,
  refrigerator, freezer, oven, microwave, dishwasher, washer, dryer, bin, trash, hamper, pocket,
  case, chest, trunk, mailbox, car, van, truck, lorry, backpack, suitcase, toolbox
vessels: bottle, jug, glass, bucket, box, bag, basket, bowl, crate, tank, can, cup, pot, cleaner
points: entrance, exit, reception, work, school, airport, shipping, receiving, packing, dispatch
