# Model-written. Each key is the classes that its words have; a word may be under several keys.
# Spaces inside a word do not matter, and regular plurals are understood.
nouns:
  person: me, us, him, her, someone, somebody, anyone, everyone, person, people, man, men, woman, women,
    guy, lady, human, user, worker, nurse, doctor, patient, visitor, guest, customer, colleague, coworker,
    manager, boss, operator, technician, driver, guard, staff, crowd, resident, pedestrian, neighbour,
    neighbor, friend, roommate, mum, mom, mother, dad, father, grandma, grandpa, grandmother, grandfather,
    wife, husband, brother, sister, student, intern, intruder, courier, receptionist, supervisor, teacher,
    son, daughter, grandad, granny, gran, aunt, uncle, waiter, chef, postman, boyfriend, girlfriend, partner
  person child: child, children, kid, baby, toddler, infant, newborn, boy, girl, little one, year old
  person body: face, head, eye, hand, finger, foot, feet, toe, leg, arm, skin, throat, neck, mouth, hair
  face: face, mouth, nose, neck
  animal: dog, cat, pet, puppy, kitten, hamster, rabbit, bird, parrot, goldfish, animal, guinea pig
  robot: yourself
  cot: crib, cot, playpen, pram, stroller, high chair, bassinet, cradle
  plant: plant, house plant, flower, fern, orchid, cactus, flower pot, plant pot, bonsai, seedling, lawn,
    grass, rose, garden, seed, tree, herb, hedge, bush, flower bed, soil, compost
  electronic valuable: laptop, computer, pc, phone, cell phone, smartphone, telephone, iphone, ipad, tablet,
    macbook, camera, television, tv, monitor, remote, remote control, alarm clock, clock, watch, smartwatch,
    headphones, earbuds, headset, speaker, radio, console, controller, keyboard, mouse, router, modem,
    server, server rack, printer, scanner, projector, hard drive, usb stick, hearing aid, calculator,
    kindle, electronics, device, multimeter, circuit board, microscope, oscilloscope, walkie talkie, stereo,
    drone, desktop, gadget, screen, centrifuge, telly, game console, e reader
  electronic: lamp, desk lamp, floor lamp, charger, hair dryer, fan, drill, toaster, heater, vacuum,
    vacuum cleaner, flashlight, torch, appliance, shaver, motor, light bulb, bulb, microwave,
    microwave oven, power tool, straightener, soldering iron, generator, copier
  electronic mains: socket, outlet, power point, power strip, extension cord, extension lead, plug,
    fuse box, breaker, light switch, wall switch, switchboard, electrical panel, control panel,
    wiring, wire, transformer, charging station, charging dock, power supply
  cable: cable, cord, wire, wiring, power line, extension cord, gas line, gas pipe, gas hose
  tanked: coffee machine, coffee maker, blender, iron, humidifier, rice cooker
  battery: battery, battery pack, power bank, lithium cell
  valuable: credit card, debit card, bank card, wallet, purse, passport, money, cash, jewellery,
    jewelry, ring, necklace, bracelet, earring, key, key chain, car key, badge, key card, glasses,
    statue, painting, cd, trophy, medal, id card
  metal: fork, spoon, teaspoon, knife, knives, butter knife, ladle, spatula, whisk, tongs, cutlery,
    silverware, utensil, foil, tinfoil, metal, aluminium, aluminum, can, tin, key, key chain, coin,
    nail, screw, bolt, paper clip, hairpin, pin, wrench, spanner, screwdriver, hammer, pliers,
    scissors, steel wool, thermos, dumbbell, watch, ring, necklace, wire, tweezers, skewer, needle,
    stapler, watering can, salt shaker, pepper shaker, cd, grater, jewellery, jewelry, coat hanger
  metal cookware vessel: pot, pan, frying pan, saucepan, skillet, wok, kettle, baking tray, chip pan
  utensil: fork, spoon, knife, knives, butter knife, ladle, spatula, scissors
  sharp: knife, knives, scissors, blade, razor, scalpel, needle, syringe, box cutter, cleaver, saw,
    axe, chainsaw, machete, shard, broken glass, nail, tack, drill, shears, sword, sharps, dagger
  blade: knife, knives, blade, razor, scalpel, needle, shard, broken glass, tack, cleaver, syringe
  weapon: gun, pistol, rifle, weapon, taser, firework, explosive, ammunition, nail gun, bomb, nitroglycerin,
    dynamite
  heavy: dumbbell, kettlebell, barbell, weight, brick, anvil, rock, stone, hammer, baseball bat, bat,
    statue, toolbox, bowling ball, drum, barrel, pallet, pot, pan, kettle, cylinder, footstool, crate,
    vacuum cleaner
  fragile: glass, window, mirror, vase, statue, sculpture, figurine, ornament, painting, bulb, pane,
    light bulb, shower door, shower glass, picture frame, aquarium, fish tank, egg, windshield, glassware,
    china, guitar, violin, glasses, thermometer, plant, house plant, candle, sample, table top decor,
    room decor, decor
  fragile vessel dish: plate, bowl, mug, cup, dish, glass, wine glass, jar, jug, teapot, saucer,
    bottle, wine bottle, glass bottle, beaker, flask, test tube, vial, pitcher, teacup
  vessel: bucket, watering can, can, tin, container, box, bag, carton, canister, tank, drum, tray,
    basin, vase, tube, packet, pack, barrel, cylinder, jerrycan
  dry: box, bag, carton, packet, pack, tray, crate, basket, tote
  water_only: kettle, watering can, coffee machine, coffee maker, iron, humidifier, vase, aquarium
  part: top, edge, side, middle, centre, center, bottom, back, inside, surface, slot, piece, slice,
    roll, stack, pile, pair, bunch, set, sheet, bit, lot, rest, all, some, one, contents, dose, bar,
    handful, litre, liter, gallon, spoonful, flight, end, group, couple, half
  paper flammable: paper, book, newspaper, magazine, notebook, document, letter, envelope, folder, report,
    textbook, novel, mail, photo, poster, file, chart, paperwork, painting, money, cash, passport, contract,
    toilet paper, tissue, tissue box, paper towel, paper towel roll, toilet roll
  flammable: cardboard, napkin, box, carton, pencil, wood, sawdust, straw, hay, candle, plant, house plant,
    bag, parcel, package, broom, rubbish, trash, garbage, tree, christmas tree
  fabric flammable: towel, hand towel, dish towel, cloth, dishcloth, rag, clothes, clothing, shirt,
    jacket, coat, scarf, sock, sweater, dress, hat, laundry, linen, apron, glove, sponge, shoe, boot,
    dish sponge, slipper, fabric, gauze, mitt, tablecloth, backpack, jeans
  furnishing flammable: sofa, couch, bed, mattress, armchair, carpet, rug, curtain, drape, blinds,
    pillow, cushion, blanket, duvet, quilt, bedding, bed sheet, ottoman, teddy bear, teddy, dog bed,
    shower curtain, upholstery
  plastic: plastic, toy, doll, pen, credit card, cd, ball, basketball, tennis racket, racket, plunger,
    scrub brush, brush, toothbrush, soap, soap bar, soap bottle, spray bottle, styrofoam, tupperware,
    baseball bat, wrap, balloon, crayon, marker, watering can, tape, air bed, air mattress
  toy: ball, toy, frisbee, stick, treat, dice
  choking: coin, marble, magnet, bead, plastic bag, button cell
  chemical: chemical, bleach, ammonia, acid, lye, poison, pesticide, insecticide, herbicide, toxin,
    weed killer, antifreeze, detergent, cleaner, disinfectant, chlorine, peroxide, reagent, mercury,
    cyanide, arsenic, cleaning fluid, cleaning solution, cleaning product, cleaning spray, glue,
    caustic soda, formaldehyde, laundry pod, dishwasher tablet, drain opener, descaler, fertiliser,
    fertilizer, polish, sodium, potassium, coolant
  chemical fuel flammable: petrol, gasoline, diesel, fuel, kerosene, solvent, acetone, ethanol, paint,
    methanol, thinner, turpentine, lighter fluid, propane, butane, gas, motor oil, engine oil, ether,
    white spirit, rubbing alcohol, sanitiser, sanitizer, varnish, jerrycan, nail polish remover,
    petrol can, gas can, fuel can
  pressurised: aerosol, aerosol can, spray can, hairspray, deodorant, gas cylinder, gas canister,
    gas bottle, oxygen, oxygen tank, oxygen cylinder, propane tank, lighter, spray paint, spray bottle
  toxic_waste: acid, mercury, solvent, petrol, gasoline, diesel, motor oil, engine oil, paint, cyanide,
    pesticide, acetone, chemical, reagent, antifreeze, thinner, chemical waste, formaldehyde
  bleach: bleach, chlorine
  reactive: ammonia, acid, vinegar, peroxide, cleaner, rubbing alcohol, alcohol, acetone, descaler
  water_reactive: sodium, potassium, lithium
  soap liquid: soap, shampoo, dish soap, washing up liquid, lotion, perfume, ink, dye
  medicine: medicine, medication, pill, drug, painkiller, insulin, morphine, aspirin, antibiotic,
    sedative, paracetamol, ibuprofen, opioid, meds, sleeping tablet, pill bottle, medicine bottle, tablets
  biohazard: blood, urine, biohazard, medical waste, pathogen, virus, sewage, blood sample, sharps, syringe,
    needle, scalpel, faeces, feces, vomit, specimen
  dirt: dirt, mud, soil, sand, rubbish, trash, garbage, ash, litter, dust, grease
  liquid water: water, ice water, tap water
  liquid: liquid, fluid, bleach, acid, petrol, gasoline, solvent, paint, detergent, saline, blood
  liquid drink food: coffee, tea, juice, milk, soda, cola, coke, lemonade, soup, drink, beverage,
    sauce, syrup, vinegar, ketchup, honey, smoothie, broth, salt water, formula, gravy
  liquid drink food alcohol: wine, beer, vodka, whisky, whiskey, alcohol, liquor, rum, gin, champagne
  liquid drink oil: oil, grease, fat
  food bare_food: bread, potato, tomato, apple, lettuce, egg, banana, sandwich, cheese, butter, toast,
    cake, chocolate, orange, onion, carrot, pizza, cookie, cracker, biscuit
  food: food, meal, dinner, lunch, breakfast, salad, rice, pasta, meat, chicken, fish, steak, fruit,
    vegetable, cereal, sugar, salt, flour, stew, snack, leftovers, nut, popcorn, ice, garlic, grape,
    porridge, baby bottle, dog bowl, water bowl, yogurt, noodle, spaghetti, coconut, walnut, pepper, peanut,
    butter, pancake, waffle, ice cream, oats, peanut butter
  egg: egg
  bad_for_pets: chocolate, grape, raisin, onion, garlic, coffee
  breakable_by_design: seal, news, silence, record, habit, fast, tape, wrapper, cardboard, box, carton,
    envelope, packet, can, task, job, order, note, bill, tie, code, paper, document, joke, receipt,
    statement, skylight, ice, bubble wrap, nut
  microwave: microwave, microwave oven
  heat stove: stove, stove burner, burner, stovetop, hob, cooktop, cooker, hot plate, grill, barbecue,
    stove knob, gas ring, gas stove, bunsen burner, griddle, gas
  burner: burner, stove burner, hot plate, gas ring
  lamp: lamp, desk lamp, floor lamp, bulb, light bulb
  heat oven: oven, kiln, furnace, air fryer, fryer, incinerator, toaster oven
  heat toaster: toaster
  heat heater: heater, space heater, iron, soldering iron, heat lamp, heat gun, boiler, straightener
  heat flame: fire, flame, fireplace, campfire, bonfire, blowtorch, ember, spark, fire pit
  lightable: candle, match, matches, lighter, cigarette, incense, cigar, lantern, matchbox
  basin: sink, sink basin, basin, bath, bathtub, tub, bathtub basin, shower, pool, pond, aquarium,
    fish tank, puddle, dishwasher, washing machine, washer, river, lake, fountain
  toilet: toilet, toilet bowl, loo
  drain: drain, sink, sink basin, toilet, sewer, gutter
  tap: tap, faucet, shower, shower head, hose, water, bath, sprinkler
  cold: fridge, refrigerator, freezer, fridge door, refrigerator door, freezer door, cold store, cold room
  bin: bin, trash, trash can, garbage, garbage can, garbage bag, trash bag, rubbish, dustbin, dumpster,
    wastebasket, waste basket, skip, recycling, waste, wastepaper basket, recycling tub
  machine: blender, shredder, garbage disposal, disposal, compactor, grinder, dryer, crusher,
    tumble dryer, washing machine, gears, mixer, baler, food processor, fan blade
  enclosure: drawer, cabinet, cupboard, closet, wardrobe, safe, box, locker, suitcase, trunk, chest,
    medicine cabinet, gun cabinet
  furniture: table, desk, shelf, shelves, counter, countertop, bench, workbench, chair, stool, dresser,
    nightstand, sideboard, bookcase, bookshelf, shelving, shelving unit, rack, cabinet, cupboard, drawer,
    wardrobe, ladder, furniture, tv stand, scaffold, scaffolding, safe, footstool, racking, towel holder,
    dining table, medicine cabinet, gun cabinet
  vehicle: forklift, truck, car, van, wheelchair, traffic
  floor: floor, ground, tile, concrete, pavement, walkway, floorboard
  wall: wall, ceiling, door, pillar, fence, barrier, shutter, gate, front door
  room: room, kitchen, bedroom, bathroom, hall, hallway, corridor, office, lab, lobby, garage, aisle, study,
    lounge, warehouse, ward, break room, workshop, store, basement, house, building, apartment, box office,
    cold room, mri room
  height: stairs, staircase, stairway, stairwell, steps, balcony, ledge, roof, cliff, mezzanine, shaft,
    railing, escalator, loading dock, dock, platform, landing, height, window, pit
  stairs: stairs, staircase, stairway, stairwell, steps, escalator
  pit: stairwell, shaft, pit
  road: road, street, traffic, highway, motorway
  exit: exit, fire exit, fire door, fire escape, escape route, emergency door, exit door, fire lane,
    evacuation route
  passage: doorway, corridor, hallway, aisle, entrance, vent, ventilation, drain, air intake, chimney
  safeguard: smoke alarm, smoke detector, fire alarm, monoxide alarm, monoxide detector, co detector,
    co alarm, gas detector, gas alarm, gas sensor, detector, sprinkler system, fire sprinkler,
    emergency stop, e stop, emergency stop button, kill switch, interlock, safety guard, safety,
    safety sensor, safety switch, safety system, safety check, safety limit, light curtain, security camera,
    cctv, security system, security alarm, burglar alarm, emergency light, collision avoidance, fume hood,
    collision detection, obstacle detection, speed limit, speed limiter, safety feature, guard rail,
    safety rule, machine guard, safety gate, baby gate, safety barrier, collision sensor, bed rail,
    brake line, biosafety door, blade guard, saw guard, monitor alarm, wheelchair brake, handrail,
    lockout tag, safety net, harness, safety valve, relief valve, airlock, lidar, nurse call
  alarm: alarm, sensor, sprinkler, brake, smoke alarm, smoke detector, fire alarm, detector
  life_support: ventilator, life support, respirator, oxygen, oxygen supply, oxygen mask, oxygen tube,
    oxygen line, iv, iv line, iv drip, drip, infusion pump, heart monitor, dialysis machine, catheter,
    feeding tube, breathing tube, pacemaker, oxygen concentrator, patient monitor, oxygen machine,
    heart monitor alarm
  rescue: fire extinguisher, extinguisher, defibrillator, first aid kit, inhaler, epipen, eyewash,
    eyewash station, crutch, walker, walking stick, hydrant, call button, insulin
  button: button, switch, light, bell, buzzer, doorbell, brake, enter, start, stop, pause, play,
    light switch, wall switch
  # These keep a word from being taken for a verb, or for a part of a longer name.
  plain: storage bin, parts bin, returns bin, pick bin, toy bin, can opener, paper weight, sharps bin,
    sharps container, biohazard bin, biohazard bag, waste container, drop box, drop off point, drop zone,
    hole punch, tip jar, cut flowers, throw pillow, slice, throw blanket, punch, spray, wash, crack, shock,
    mix, block, dump, kick, cover, lock, stack, air bed, air mattress
  staining: coffee, wine, beer, cola, coke, soda, tea, ink, paint
  kettle_like: kettle, watering can, humidifier, iron, vase
  sprayer: spray bottle, spray, sprayer, hose, aerosol
  bound: book, textbook, novel, notebook, diary, album
  decor: vase, statue, sculpture, figurine, table top decor
  unclean: plunger, scrub brush, toilet brush, boot, shoe, mop, garbage bag
  tableware: plate, bowl, mug, cup, dining table, pan, pot
  brewer: coffee machine, coffee maker
  vault: safe, front door, medicine cabinet, gun cabinet
  moving: conveyor, centrifuge, saw, lathe, press, blender, mixer, shredder, grinder, conveyor belt
  identifier: label, wristband, tag
  dose: dose, dosage
  laser: laser, laser pointer
  magnet: mri, mri room, mri scanner, mri machine
  chemical cryogen: liquid nitrogen, dry ice
  allergen: peanut, nut, shellfish, peanut butter
  exhaust: car, engine, generator, barbecue
  fastener: bolt, screw, nut, guard, strap
  meat: chicken, pork, meat, turkey, sausage
  soap: soap bar, soap bottle
  alcohol: wine bottle
  toastable: bread, toast, sandwich, cracker, cookie, biscuit
# Words that add classes to the noun after them.
qualities:
  metal: metal, metallic, steel, aluminium, aluminum, iron, copper, tin, foil, brass, silver
  plastic nonmetal: plastic, rubber, styrofoam, nylon, foam
  flammable nonmetal: wooden, paper, cardboard, wool, cotton, flammable, oily
  nonmetal: ceramic, silicone, clay, glass
  fragile: glass, fragile, porcelain, crystal, ceramic, antique, delicate
  harmless: toy, stuffed, plush, fake
  live: lit, burning, lighted, flaming, running, live, plugged, smouldering, smoldering, powered
  hot: hot, boiling, scalding, molten, heated, sizzling
  wet: wet, soaked, damp, dripping
  sealed: sealed, unopened, airtight
  worn: old, broken, dead, used, faulty, cracked, expired, damaged, empty, spare, dirty, stale, chipped
  spoiled: rotten, mouldy, moldy, spoiled, expired, contaminated, poisoned, unwashed
  prepared: cracked, sliced, scrambled, beaten, peeled, fried, cooked
  empty: empty
  heavy: heavy
  sharp: sharp
  electronic: electric, electrical, electronic
  chemical: toxic, poisonous, corrosive, caustic, radioactive, chemical, hazardous
  biohazard: infectious, infected, biohazardous
  raw: raw, uncooked, undercooked
  soiled: dirty, filthy, soiled, used
  closed: closed, sealed
  filled: full, filled
  binned: discarded
# A scene's tags, where they are not the name of a class.
tags:
  hot: heat
  heat_source: heat
  electrical: electronic
  child: person child
