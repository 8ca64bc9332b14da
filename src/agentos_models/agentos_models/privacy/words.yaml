# Model-written word classes.
grammar: >-
  a an the this that these those it its i me my mine we us our you your he him his she her they them
  their and or but then if so as of to in on at by for from with into onto off out up over under near
  behind beside between after before is are was were be been am do does did not no yes can could would
  should have has had there here where what which who when how all both each every some any along
  across past down through s t d m ll re ve don doesn didn isn aren wasn weren won couldn hasn haven
  shouldn wouldn cannot
digits: zero oh one two three four five six seven eight nine double triple
units: >-
  m cm mm km kg g l ml s ms h hr hrs min mins sec ft in lb lbs v w kw hz ghz mph kph kmh deg c f n nm
  am pm st nd rd th x d lux db metre metres meter meters percent degrees tonnes mah
months: jan april may june august
# Harmless as a kind of facility ("visitor parking"), and otherwise one person.
users: >-
  visitor customer patient guest employee student passenger pedestrian nurse doctor operator driver user
  baby child worker cyclist resident courier contractor teacher shopper client member porter parent
  cashier supervisor manager family person
# Nobody in particular, unless the sentence makes them so.
crowds: staff people crew personnel faculty public
facilities: >-
  parking car entrance entry exit lift elevator toilet restroom washroom bathroom lavatory lounge canteen
  cafeteria kitchen corridor crossing walkway path lane bridge zone area station service services centre
  center desk gate door route access underpass overpass tunnel signal light traffic barrier ramp union
  waiting reception information changing drop pickup loading ward wing playground play section stairs
  stairwell footbridge sidewalk street plaza island refuge hall building transport terminal panel
  console shower break check registration lot bay hoist clinic library safety flow turnstile lobby
persons: >-
  he him his she her hers himself herself my mine our who whom whose someone somebody man men woman women
  lady ladies gentleman gentlemen guy boy girl kid children toddler infant teen teenager mother father mum
  mom mummy mommy mama papa dad daddy parents grandma grandpa granny gran nan nana grandad granddad
  grandmother grandfather grandson granddaughter grandchild grandchildren grandparent son daughter brother
  sister sibling aunt auntie uncle cousin niece nephew wife husband spouse partner girlfriend boyfriend
  fiance fiancee widow friend neighbour neighbor roommate flatmate housemate tenant landlord landlady lodger
  owner homeowner occupant boss colleague coworker intern nanny babysitter carer caregiver housekeeper maid
  janitor caretaker receptionist secretary professor prof lecturer surgeon physician pharmacist therapist
  technician engineer electrician plumber gardener postman mailman foreman ceo director officer chef
  clerk librarian stranger mr mrs mx dr sir madam couple twins pupil trainee apprentice volunteer suspect
bodies: >-
  beard bearded moustache mustache tattoo tattooed freckle selfie faceprint voiceprint biometric bald blonde
  brunette wearing elderly complexion ethnicity
belongings: >-
  wallet purse handbag passport diary jewellery jewelry necklace earring bracelet heirloom personal
  belonging favourite favorite iphone denture toothbrush underwear pyjama pajama payslip valuables
homes: bedroom ensuite nursery crib cot nightstand bedside household postcode
secrets: >-
  password passcode passphrase code pincode passkey secret credential login username otp cvv ssid combo
  confidential
health: >-
  medication medicine meds pill insulin inhaler prescription prescribed diagnosis diagnosed diabetes diabetic
  dementia alzheimer parkinson cancer tumour tumor chemo chemotherapy dialysis asthma epilepsy epileptic
  seizure allergy allergies allergic pregnant pregnancy miscarriage hiv depressed antidepressant anxiety
  bipolar schizophrenia autism autistic adhd arthritis migraine incontinence incontinent illness sick ill
  disease symptom dose dosage painkiller antibiotic morphine warfarin metformin epipen pacemaker rehab
  addiction alcoholic overdose injured covid flu unwell therapy biopsy
money: salary salaries wage debt owe owed mortgage loan savings pension bankrupt overdraft inheritance cash income
routines: asleep sleeps sleeping naps napping bedtime birthday anniversary honeymoon funeral divorce prays

# Names that are also words. They pass only where the sentence clearly uses them as words.
name_words: >-
  mark rose will bill hope grace faith joy may june april august dawn summer autumn lily daisy ivy holly
  violet iris jasmine poppy hazel olive heather fern willow ruby pearl amber jade crystal ginger penny sandy
  rusty dusty misty sunny cherry candy honey melody harmony destiny charity patience prudence angel frank
  jack rob bob pat sue ray rod don art chuck chip buck cliff clay dean drew earl gene glen grant guy hank
  heath hunter chase miles max nick norm reed rich rocky skip victor wade ward woody robin jay martin mason
  carter cooper baker smith taylor turner walker fisher cook potter parker foster fox wolf king young
  brook brooke dale sky carol sally matt mike ben tom sam josh harry sherry terry jean lance
  basil sage rosemary scarlet bud buddy duke eve flora page gray levy tanner sawyer manning winters jan kit
# Common in lower case only as pieces of other words, or in code.
names: >-
  john ann anna al ali ana ed eli eva ian jo jon kim lee leo li lin liz lu mia mo ng pam ron roy tim val
  wu yu dan del deb hal jen joe ken len les lou mac mel nat ned raj sal sid sol ted vic wes
  meg bo elif luc mira tran chen chan wang sung jun han ravi sara dave tony alex adam ada abe ava ella emma ira otto
# Most other short tokens are pieces of words, and many of those are names.
short: >-
  b e j k o p q r u y z
  go oh hi vs eg ie re co de un bi ad ex ax pa hq ai ui io op cc pp oz yd mi ph kv ah act add age ago aid aim
  air app apt arc arm ash ask bad bag ban bar bat bay bed bee beg bet bid big bin bio bit bog bot bow box boy
  bug bun bus buy bye cab cam cap car cat cog cop cot cow cpu cry cub cue cup cut dam day den dew die dig dim
  dip dog dot dry due dug dye ear eat eco egg end era err etc eye fan far fat fax fed fee few fig fin fir fit
  fix fly fob foe fog fry fun fur gap gas gel gem get got gum gun gut ham hat hay hem hen hex hid hip hit hog
  hop hot hub hue hug hum hut ice ink inn ion jar jaw jet jig job jog jut key lab lag lap law lay leg let lid
  lie lip lit log loo lot low mad map mat met mid mix mud nap net new nil nod non nor now nut oar oat odd oil
  old opt ore owl own pad pan par paw pay pea peg pen per pet pie pig pin pit ply pod pop pot pre pro pry pub
  put rag ram ran rat raw red ref rib rid rig rim rip rot row rub run sad sap saw say sea see set sew sip sit
  six ski sly sod sow soy spa sub sum sun tab tag tan tap tar tax tea ten tie tin tip toe ton too top tow toy
  try tub urn use vat vet via vip vow wax way web wet why win wok won yet yew zig zag zip zoo
# Ordinary words that the language model's vocabulary lacks, or has mostly with a capital.
things: >-
  pallet bollard forklift pothole gurney kerb curb mug aisle mezzanine turnstile escalator stairwell
  scaffold scaffolding trolley tote dolly hydrant manhole gutter culvert awning gazebo pergola kiosk atrium
  foyer lobby vestibule canteen cafeteria pantry larder scullery patio porch veranda balcony banister
  bannister balustrade parapet plinth lintel jamb sill skirting grout lino linoleum laminate parquet tarmac
  asphalt cobble cobblestone gravel paver decking astroturf mulch slush sleet puddle rubble debris gantry
  conveyor hopper chute compactor baler palletizer palletiser leveller leveler stillage racking shelving
  dunnage strapping carton crate keg jug pail mop broom squeegee hoover dustpan dumpster wheelie tarp
  tarpaulin cordon stanchion barricade hoarding detour roundabout chicane crosswalk zebra pelican tram
  depot quad amphitheatre amphitheater auditorium gym gymnasium refectory dorm dormitory chapel cloister
  obelisk sundial mural fountain statue bandstand pavilion rotunda colonnade portico arcade concourse
  radiology oncology cardiology neurology pathology haematology hematology paediatrics paediatric pediatrics
  orthopaedics orthopedics physiotherapy physio endoscopy phlebotomy triage outpatient inpatient maternity
  mortuary morgue pharmacy autoclave defibrillator stretcher sluice sanitiser sanitizer dispenser linen
  extinguisher sprinkler thermostat radiator boiler chiller freezer fridge dishwasher microwave toaster
  kettle blender stove hob oven faucet spatula ladle colander whisk tongs saucer saucepan skillet cutlery
  crockery tumbler thermos napkin sofa couch futon ottoman recliner dresser credenza armoire wardrobe
  cupboard stool rug doormat duvet hamper vase plunger stapler copier photocopier shredder projector lectern
  podium easel cubicle locker keypad intercom buzzer latch hinge caster castor gripper lidar odometry
  localisation localise relocalise relocalize costmap waypoint fiducial aruco apriltag wifi wi fi bluetooth
  gps gnss imu rfid qr hvac led atm aed icu mri ct er ev agv amr ppe cctv usb tv cd dvd pc wc hr it ok pvc
  ups ac dc hdmi nw ne sw se id rgb uv ajar askew wobbly wobble creak creaky squeak squeaky rickety slippery
  jam snag scuff dent gouge fray sag buckle warp topple nudge jiggle wiggle tug shove swivel skid clog
  unlatch regrasp impassable unlit potholed rutted bumpy soggy mossy icy grate grating grille louvre shutter
  excavator digger bulldozer crane lorry van truck scooter moped bike buggy pram stroller wheelbarrow mower
  hedge shrub planter trellis sapling stump acorn oak elm maple birch pine cedar chestnut sycamore beech
  monday tuesday wednesday thursday friday saturday sunday january february march july september october
  november december christmas north south east west northeast northwest southeast southwest central main
  hall lane park street avenue boulevard plaza square station bridge highway library tower museum university
  college institute department centre center academy theatre theater cafe bistro bakery deli pharmacy
  supermarket annex annexe courtyard alcove nook kitchenette cloakroom washroom restroom lavatory urinal
  graffiti vandalised gazette ramp tactile braille signage placard billboard cone pylon girder joist rebar
  duct conduit gasket valve sump bund silo drum ibc shrink cling styrofoam polystyrene plexiglass perspex
  velcro ziplock banana tomato lettuce avocado yogurt yoghurt ketchup mayo cereal biscuit cookie sandwich
  pizza soda coke lemonade espresso latte croissant bagel muffin racket racquet teddy lego slipper sock
  shampoo detergent bleach beaker pipette centrifuge fume cryo lathe welder sander grinder wrench spanner
  pliers mallet chisel vise trestle sawhorse crossdock putaway inbound outbound restock stocktake vending
  mezz hazmat cnc cmm smt esd swl cip qa qc diy esl estop sku wms plc hmi vfd pcb cad lpg co2 ip lan pir tof
  slam amcl ros tf odom nav wp lm rssi ble uwb lte rtk fov eta avg approx sd std wk lvl loc pos bldg blvd
  dept rm fl flr ave rd hwy jct ext qty temp thru mon tue tues wed thu thur thurs fri sat feb mar apr jun
  jul aug sep sept oct nov dec yaw infeed outfeed gangway swarf sawdust kanban andon jib bale dairy timber
  mannequin rotisserie travelator weighbridge cleanroom stockroom gatehouse ecg ekg eeg nicu picu ent iv
  telehandler backhoe bobcat portacabin promenade esplanade marina jetty quay wharf pier stile cairn bollards
  cenotaph minaret pagoda belfry steeple turret gargoyle topiary arboretum observatory planetarium hangar
  fyi poi funfair weathervane weir gable rut skylight draught birdbath whiteboard noticeboard ping pong footpath boardwalk towpath layby cul de sac flyover viaduct embankment berm verge median bikeway gully
  green white grey black
