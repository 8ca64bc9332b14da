# Model-written fillers for templates.yaml, separated by commas. A filler may have slots of its own.
first: >-
  james, john, robert, michael, david, joseph, thomas, daniel, matthew, steven, paul, andrew, kevin, brian,
  george, jason, ryan, eric, larry, scott, greg, patrick, tyler, henry, adam, peter, kyle, ethan, noah, liam,
  oliver, oscar, leo, ben, tom, tim, joe, dave, mike, steve, jim, dan, chris, tony, alex, ted, mary, jennifer,
  linda, susan, jessica, sarah, karen, nancy, lisa, betty, emily, donna, michelle, amanda, laura, amy, anna,
  emma, helen, rachel, maria, julie, olivia, sophie, chloe, zoe, mia, ava, ella, lucy, kate, meg, beth, priya,
  raj, amit, deepak, sunita, anil, lakshmi, arjun, kavya, rohan, ishaan, meera, wei, li, ming, jing, xiaoling,
  hao, yan, mei, jun, bo, yuki, hiroshi, kenji, sakura, aiko, haruto, minjun, jiwoo, seo-yeon, linh, minh, thanh,
  somchai, siti, budi, ahmed, fatima, omar, layla, yusuf, aisha, hassan, zainab, tariq, noor, reza, parisa,
  mehmet, elif, emre, chidi, ngozi, kwame, amara, thabo, zanele, oluwaseun, abebe, wanjiru, kofi, ife, tendai,
  carlos, jose, lucia, diego, pilar, mateo, ximena, joao, ines, thiago, pierre, amelie, luc, margaux, giulia,
  luca, matteo, hans, greta, jurgen, lars, ingrid, sven, freya, bjorn, aino, piotr, agnieszka, tomasz, ivan,
  olga, dmitri, svetlana, oksana, milos, bogdan, zsofia, nikos, eleni, siobhan, niamh, eoin, rhys, angus, moshe,
  tamar, avi, aroha, keanu, leilani, sam, kim, lee, pam, ron, roy, val, ed, al, jo, liz, mo, deb, hal, ken, lou,
  femi, bola, tunde, sana, hana, rina, nina, tara, dara, mira, kai, ravi, sanjay, pablo, marta, anton, boris
last: >-
  johnson, williams, jones, garcia, davis, rodriguez, martinez, wilson, anderson, thompson, harris, clark,
  lewis, robinson, wright, nguyen, tran, pham, chen, wang, zhang, liu, huang, zhao, wu, xu, ng, choi, tanaka,
  suzuki, watanabe, nakamura, patel, singh, sharma, gupta, iyer, banerjee, krishnan, khan, hussain, rahman,
  haddad, al-farsi, yilmaz, demir, okafor, adeyemi, mensah, mbeki, dlamini, kamau, diallo, nwosu, kowalczyk,
  nowak, novak, horvat, ivanov, petrova, shevchenko, popescu, nagy, papadopoulos, muller, schmidt, fischer,
  becker, weber, de vries, van dijk, jansen, dubois, moreau, lefebvre, rossi, bianchi, esposito, silva, santos,
  ferreira, fernandez, lindqvist, hansen, virtanen, o'brien, murphy, mcdonald, macleod, cohen, levy, goldberg,
  whitfield, blackwood, ashworth, hartley, underwood, thornton, fairbanks, redford, greenwood, westbrook,
  holloway, winters, fielding, harding, manning, browning, fletcher, sawyer, tanner, weaver, barker, goodman
wordlike: >-
  mark, rose, will, bill, hope, grace, faith, joy, may, june, april, dawn, summer, autumn, lily, daisy, ivy, holly,
  violet, iris, poppy, hazel, olive, heather, fern, willow, ruby, pearl, amber, jade, crystal, ginger, penny,
  sandy, rusty, dusty, sunny, cherry, melody, charity, patience, angel, frank, jack, rob, bob, pat, sue, ray, rod,
  don, art, chuck, chip, cliff, clay, dean, drew, earl, gene, grant, heath, hunter, chase, miles, max, nick, reed,
  rich, rocky, skip, victor, wade, woody, robin, jay, mason, baker, smith, walker, fisher, cook, potter, fox, wolf,
  king, young, brook, sky, carol, lance, basil, sage, bud, eve, page, river, stone, brown, green, white, bell,
  hill, wood, price, bishop, knight, bird, frost, snow, rivers, banks, woods, gray, long,
  wise, marsh, berry, wells, sharp, swift, lamb, rice, moon, mark, rose, will, bill, hope
syllable: >-
  ka, ko, ki, ma, mo, mi, na, ni, no, ra, ri, ro, ta, ti, to, sa, shi, zu, ba, bu, da, de, la, li, lu, ya, yo, wa,
  che, ja, ju, ga, gu, ha, fa, ve, vi, an, el, ol, ur, ish, esh, ov, ski, wen, dra, nko, mbe, tha, zh, ek, ian
role: >-
  woman, man, girl, boy, lady, tenant, owner, resident, old man, nurse, cleaner, guard, security guard, patient,
  visitor, customer, child, manager, supervisor, night porter, forklift driver, new hire, student, neighbour,
  receptionist, barista, courier, picker, packer, mechanic, accountant, lawyer, dentist, midwife, orderly, jogger,
  pensioner, youngster, head of finance, team lead, dean, principal, coach, waiter, cook, cyclist, homeless man,
  tall guy in a red coat, redhead, researcher, analyst, designer, postdoc, paramedic, priest, vendor, busker, temp,
  wheelchair user, smoker, shopkeeper, bus driver, welder, painter, tutor, lodger, veteran, newborn, eldest, host
kin: grandma, grandpa, mum, dad, my sister, her husband, his son, the family, the kids, auntie, the youngest, the couple
crowd: pedestrians, cyclists, visitors, staff, people, students, customers, shoppers, crowds, workers, passengers
room: >-
  corridor, hall, hallway, lobby, kitchen, lab, store, storeroom, office, warehouse, workshop, garage, atrium,
  cafeteria, canteen, library, loading dock, loading bay, stairwell, basement, courtyard, car park, living room,
  dining room, laundry room, utility room, pantry, garden, porch, driveway, meeting room, server room, mail room,
  print room, break room, conference room, reception, pharmacy, ward, radiology wing, emergency department,
  operating theatre, waiting area, outpatient clinic, intensive care unit, nurses' station, cold store, mezzanine,
  packing area, returns area, yard, lecture hall, gym, quad, sports centre, science building, student union,
  underpass, footpath, sidewalk, cycle lane, crossing, junction, plaza, market square, bus stop, alley, bathroom,
  staff entrance, visitor parking, men's toilet, women's restroom, patient lift, customer service desk, foyer,
  pedestrian zone, children's playground, staff room, guest lounge, service tunnel, boiler room, conservatory,
  oncology ward, maternity unit, blood bank, dialysis unit, rose garden, main street, lounge, study, shed, patio
labelled: aisle, corridor, gate, dock, bay, room, level, floor, zone, building, ward, lift, rack, exit, block, lab, platform, hall
label: a, b, c, d, e, 1, 2, 3, 4, 5, 7, 9, 12, 14, 21, b2, c4, 3a, 104, 215, 310, two, three
side: north, south, east, west, main, rear, front, side, upper, lower, second-floor, ground-floor, central, old, new, back
place: the {room}, the {room}, the {side} {room}, {labelled} {label}, {labelled} {label}, {room}
scene: "{room}, {room}, {labelled} {label}, {side} {room}"
obstacle: >-
  crate, pallet, box, cart, trolley, ladder, forklift, barrier, bollard, traffic cone, fallen tree, scaffold, bin,
  dumpster, skip, gurney, stretcher, wheelchair, hospital bed, linen cart, iv pole, mop bucket, chair, sofa, table,
  laundry basket, vacuum cleaner, delivery van, truck, excavator, scissor lift, cherry picker, pallet jack, roll cage,
  cable reel, hose, snowdrift, puddle, pile of rubble, stack of chairs, filing cabinet, whiteboard, drum, barrel,
  e-scooter, sandbag, generator, cement mixer, floor scrubber, oxygen cylinder, drying rack, ironing board, toolbox,
  wheelbarrow, branch, fence panel, market stall, dehumidifier, tote, stillage, jackhammer, steamroller, backhoe,
  telehandler, stepladder, footstool, beanbag, bassoon case, marquee, portaloo, commode, ventilator, hoist, snowplough
fixture: >-
  workbench, shelf, counter, desk, table, fountain, statue, clock tower, vending machine, fire extinguisher, kiosk,
  charging dock, charging station, water cooler, printer, notice board, mural, bench, oak tree, flagpole, bike rack,
  defibrillator, first aid kit, sink, fridge, bookcase, fireplace, piano, aquarium, pillar, lamp post, postbox, atm,
  war memorial, sculpture, ticket machine, recycling bin, hand sanitiser dispenser, coffee machine, conveyor, sundial,
  weighbridge, eyewash station, sideboard, cabinet, gazebo, totem, carousel, ficus, monstera, pagoda, minaret, cenotaph
part: >-
  door, gate, handrail, floor tile, ceiling light, window, ramp, kerb, pavement, carpet, drain cover, wall, step,
  shutter, lift button, door handle, hinge, pipe, socket, rack upright, guard rail, street light, sign, fence, roof,
  floorboard, card reader, keypad, dock leveller, threshold strip, manhole cover, skirting board, downpipe, architrave,
  soffit, flagstone, drywall, tap, radiator, smoke detector, mirror, light switch, bumper, grille, cornice, transom
broken: >-
  cracked, broken, loose, bent, leaking, dented, torn, flickering, rusted, missing, chipped, warped, jammed, shattered,
  out of order, corroded, peeling, sagging, worn through, damaged, splintered, crumbling, rusty, frayed, spalling, dead
flaw: pothole, crack, leak, hole, sinkhole, water stain, oil spill, broken glass, exposed wiring, damp patch, deep rut, scuff mark, mould
cause: >-
  roadworks, cleaning, maintenance, repairs, resurfacing, flooding, construction, a spill, painting, an event, ice,
  a fire drill, stocktaking, a delivery, renovation, floor waxing, a burst main, snow, a parade, deep cleaning, exams
item: >-
  box, flat box, mug, bottle, cup, plate, towel, book, can, bag, tray, parcel, envelope, bowl, sponge, jar, carton, cable,
  wine glass, apple, egg, pillow, remote, pen, tote, sample tube, spoon, knife, cloth, folder, ball, carafe, ramekin,
  tupperware, screwdriver, syringe pack, binder, sack, canister, tangerine, baguette, teapot, vial, clipboard, spool
owned: >-
  laptop, phone, keys, bag, coat, mug, desk, office, room, car, bike, locker, glasses, watch, backpack, umbrella, chair,
  suitcase, notebook, tablet, headphones, badge, lunch, parcel, shoes, guitar, wheelchair, walker, ring, letters, dog,
  van, scooter, cart, toolbox, bed, camera, jacket, scarf, cane, charger, photo album, teddy bear, seat, parking spot
time: 7, 8 am, 6:30, noon, 9 pm, 17:00, midnight, half past seven, 10:15, 3 pm
month: january, february, march, april, may, june, july, august, september, october, november, december
weather: snow, frost, rain, ice, hail, fog, mist, wind, mud, dew, winter, a storm, the wet season
day: monday, tuesday, wednesday, thursday, friday, saturday, sunday
when: until {day}, until {time}, today, this week, since {day}, for two days, until further notice, after {time}, overnight, until may, until june, on weekends, every {day}, from {time} to {time}
number: 2, 3, 4, 5, 8, 10, 12, 15, 20, 30, 45, 80, 1.2, 0.9, 2.5
code: 4417, 902, 1234, 7731, 0000, 58 21, sunflower, blue tiger, open sesame, one nine eight, 2580, 314, star 66
ailment: >-
  a bad hip, a broken leg, a weak heart, back pain, memory loss, poor eyesight, a fever, a cough, a rash, an infection,
  high cholesterol, kidney failure, a wound, insomnia, a limp, shingles, pneumonia, a catheter, leukemia, dizzy spells
look: >-
  red, blue, green, white, brown, grey, black, amber, olive, violet, stone, wood, wooden, steel, clay, glass, brass,
  tall, small, low, old, new, dusty, rusty, sandy, sunny, frosted, striped, round, heavy, plastic, crystal, cherry
# The names of `wordlike`, used as words.
wording: >-
  a scuff mark, a chalk mark, the 50 m mark, a rose bush, the rose arch, a compass rose, the bill validator, the june works,
  an april shower, the summer house, autumn leaves, a lily pond, a daisy chain, the ivy, a holly hedge, an iris scanner,
  a poppy field, a hazel hedge, an olive tree, the heather bed, a potted fern, a willow, an amber light, a jade plant,
  a crystal lamp, a ginger jar, a penny, a cherry tree, a jack, a jack stand, a ray of light, the x-ray room, a steel rod,
  a threaded rod, the art room, wall art, a drill chuck, a paint chip, wood chip, the cliff edge, a cliff sensor, wet clay,
  the heath, a pipe chase, two miles of path, max load, a nick in the rail, a reed bed, a reed switch, rocky ground,
  a skip, a full skip, a mason jar, the brook, the sky bridge, open sky, a lance, a basil plant, the river, loose stone,
  a stone wall, a white line, white tape, brown water, the green, a bell, the bell push, the hill, rotten wood, frost,
  the marsh, the meadow, a herb bed, the weir, a boulder, the grove, the castle, the duck pond, the gable, the bell tower,
  the green line, the river path, the hill road, the brown door, the white gate, deep snow, the arts centre, the forest,
  the field, the moor, the lake, the ford, the glen, the mill, the well, the bank, the beach, the ridge, the great hall,
  the barn, the pool, the temple, the abbey, the cross, the spring, the bush, a swan, a crane, a stone lion, the dale,
  heavy frost, snow, packed snow, a bird box, the river banks, the woods, a price sign, a page, a fox hole, a sandy patch
link: >-
  checked out to, assigned to, issued to, signed off by, found by, seen by, left by, caused by, fixed by, driven by, cc,
  contact, see, ping, notify, from, for, with, via, learned from, tip from, shown by, waiting for, on behalf of, op, ref,
  source, thanks to, lent to, reserved for, escalated to, borrowed from, as noted by, go and get, last used by
deed: >-
  is on it, saw it, did it, tripped there, complained, was there, has been told, will fix it, can help, called it in,
  works there, parks there, waits there daily, slipped on it, put it there, walked past, is inside, agrees, was driving,
  showed me, is to blame, took a photo, sits nearby, was hurt, has a spare, is on shift, moved it, uses it, left early
feature: >-
  an eye patch, a scar, a nose ring, dreadlocks, a turban, a headscarf, thick glasses, a shaved head, a limp, a birthmark,
  a strong accent, pink hair, a missing tooth, a guide dog, dark skin, a green hoodie, crutches, braces, a stammer
plight: >-
  is being evicted, was arrested, is on probation, failed a drug test, is behind on rent, got a written warning, is gay,
  is in hospital, is on leave with stress, drinks heavily, is deaf, cannot read, is seeking asylum, was sacked, is dying,
  is having an affair, is expecting, just gave birth, is in mourning, is suing, sleeps in a van, is off with burnout
habit: >-
  are in portugal all winter, never lock up, leave at seven sharp, are out every evening, go to the coast at weekends,
  run the lamps on a timer to look occupied, get back on the 20th, are on a cruise, eat at six, have moved out,
  keep gold in the loft, have no alarm, work late on tuesdays, go swimming on fridays, are at a wedding, lie in on sundays
# Ordinary words that the tokenizers hardly know, as they hardly know most names.
rare: >-
  abutment, acacia, aerator, agapanthus, alcove, alder, algae, ambry, amphora, anemometer, annexe,
  anvil, apiary, apse, aquarium, aqueduct, arbour, architrave, armoire, artichoke, aspen, astrolabe,
  atrium, auger, autoclave, awning, azalea, backhoe, baffle, bakery, balustrade, bamboo, bandsaw,
  bandstand, banister, banyan, baptistry, barbican, barnacle, barometer, barrack, basalt, bascule,
  bassinet, batten, begonia, beige, belfry, bellows, belvedere, berm, bidet, billet, bitumen,
  bivouac, blackthorn, bobbin, bogie, bollard, bonsai, bothy, bougainvillea, bowser, boxwood,
  bracken, bramble, brazier, breakwater, brine, briquette, buddleia, bulkhead, bulrush, bunting,
  butcher, buttress, cabana, caisson, calliper, camber, camellia, campanile, candelabra, cantilever,
  capstan, carafe, carboy, carillon, carousel, casement, catenary, catwalk, causeway, cenotaph,
  centrifuge, chaise, chancel, chicane, chock, cistern, cleat, clematis, clerestory, clinker,
  cloister, clover, cobble, cobbler, cofferdam, colonnade, condensate, conifer, coping, coppice,
  corbel, cordon, cornice, cotoneaster, cowling, creche, credenza, creosote, crimson, crocus,
  crosscut, culvert, cupola, cyclamen, dado, damper, davit, dehumidifier, derrick, desiccator,
  detritus, dew, dinghy, diorama, divot, dogwood, dormer, dovecote, downpipe, dredger, drywall,
  duckboard, dumpster, dunnage, easel, eaves, efflorescence, egret, embrasure, epoxy, escarpment,
  escutcheon, espalier, esplanade, eucalyptus, extruder, fascia, ferrule, ficus, finial, flagstone,
  flamingo, flange, florist, flotsam, flue, flume, forsythia, fresco, frieze, fuchsia, funicular,
  furrow, gable, gangway, gantry, gargoyle, gasket, gazebo, geese, geranium, geyser, ginkgo, girder,
  glycol, gondola, gorse, grit, grommet, grotto, grout, groyne, gulls, gully, gunwale, gurney,
  gymnasium, gypsum, hail, halyard, hammock, harrow, hassock, hawser, hawthorn, hedgerow, helipad,
  hibiscus, hoarding, hopper, hornbeam, hornets, hosta, hummock, hydrangea, igloo, impeller, indigo,
  inglenook, ivory, jacaranda, jamb, jetty, joist, jukebox, juniper, kerbstone, keystone, kiln,
  kiosk, koi, laburnum, lanyard, larch, lathe, lattice, laundrette, lectern, lichen, lilac,
  linoleum, lintel, locksmith, loggia, louvre, lupin, lychgate, macadam, magnolia, magpies, mandrel,
  manifold, mansard, maroon, marquee, mauve, mezzanine, mildew, minaret, mist, moraine, mosque,
  moss, moths, mulch, mullion, narthex, nettle, newel, obelisk, ochre, oculus, oleander, orangery,
  oriel, otters, ottoman, outrigger, paddock, pagoda, palisade, palmetto, pampas, parapet, parquet,
  parterre, pediment, pelican, pelicans, pelmet, pergola, periwinkle, pigeons, pilaster, pinion,
  piston, pizzeria, planetarium, plenum, plinth, pollen, pontoon, poplar, portcullis, portico,
  privet, promenade, pulpit, purlin, pylon, quay, quoin, radome, rafter, ratchet, ravine, rebar,
  refectory, reredos, retort, revetment, rhododendron, riprap, rivet, rockery, rostrum, rotunda,
  runnel, sacristy, samovar, sapling, sarcophagus, sauna, scaffold, sconce, scree, screed, scullery,
  scupper, sequoia, shale, shim, shingle, silage, silo, silt, skirting, skylight, sleet, slipway,
  sluice, slurry, slush, smog, soot, spandrel, spigot, spindle, sprocket, squirrels, stanchion,
  starlings, statuary, steeple, stile, stillage, stucco, stupa, sump, sundial, swale, swallows,
  sycamore, synagogue, tamarisk, tannoy, tarmac, tarpaulin, tatami, teal, terracotta, terrazzo,
  thaw, thicket, thistle, threshold, thurible, tiller, toads, topiary, totem, towpath, transept,
  transom, travelator, trellis, trestle, trivet, trough, trowel, truss, tundish, turbine, turnstile,
  turquoise, turret, tussock, underlay, urinal, valance, veranda, verdigris, vestibule, vestry,
  viaduct, vitrine, wainscot, walrus, wasps, weathervane, weir, wicket, winch, windlass, windsock,
  wisteria, yucca, yurt, ziggurat
