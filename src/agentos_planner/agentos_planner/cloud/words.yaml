# Model-written. `names` and `ordinary` train the probe that tells a name from any other word.
names: >-
  james john robert michael william david richard joseph thomas charles daniel matthew anthony steven
  paul andrew kevin brian george edward jason ryan jacob eric jonathan larry scott brandon frank greg
  patrick jack dennis tyler henry adam nathan peter kyle ethan noah liam oliver harry oscar leo ben tom
  tim joe dave mike steve bob jim dan nick chris tony alex max ted mary patricia jennifer linda
  elizabeth barbara susan jessica sarah karen nancy lisa betty sandra emily donna michelle carol amanda
  rebecca laura amy anna emma nicole helen rachel maria olivia sophie chloe hannah grace alice julia
  kate jane sue liz beth molly lucy ruth holly ruby lily daisy ivy carlos jose luis miguel diego pablo
  sofia lucia carmen pierre jacques amelie giovanni marco giulia hans klaus greta lars ingrid bjorn
  ivan dmitri olga natasha piotr agnieszka ahmed mohammed omar ali fatima aisha yusuf leila hassan
  raj priya anil deepak sunita arjun lakshmi wei ming chen li wang zhang mei hiroshi yuki kenji akira
  sakura kim park nguyen minh kwame chidi ngozi amara thabo siobhan niamh eoin smith johnson williams
  jones miller davis wilson taylor moore jackson thompson harris clark lewis walker robinson garcia
  martinez rodriguez lopez schmidt muller rossi dubois kowalski novak petrov patel singh khan kumar
  cohen murphy tanaka suzuki okafor silva jensen andersson baker cooper mason bill mark matt rob pat
ordinary: >-
  mug cup glass plate bowl spoon fork knife pan pot kettle bottle jar can tin box crate basket bag
  book novel magazine newspaper letter parcel pen pencil laptop phone charger remote key wallet watch
  glasses pillow blanket towel soap sponge tissue candle vase lamp plant statue clock mirror shoe coat
  hat toy ball bat racket apple banana tomato potato lettuce bread egg cheese milk coffee tea water
  juice wine beer pepper salt sugar lunch dinner snack medicine pills table desk shelf counter cabinet
  drawer dresser sofa couch chair armchair stool ottoman bench bed sink toilet tub fridge microwave
  oven stove bin trash rack cart pallet door window wall floor button elevator lift stairs kitchen
  bedroom bathroom hall lobby office lab garage garden porch pantry study store warehouse dock bay
  ward reception lounge room drill hammer wrench screw bolt cable battery sample tool ladder tape
  nightstand sideboard countertop keychain spatula dishwasher screwdriver stapler toolbox workbench
  footstool bookshelf teapot whiteboard forklift clipboard thermos headphones keepout standoff payload
  gripper unreachable whereabouts doorway obstacle route collision flammable fragile solvent
  bring take fetch carry put place move get grab give hand pass drop leave set open close shut lock
  unlock press push pull check inspect look find see go come walk head return sit stand stop wait
  tell ask say call help need want like clean tidy throw pick turn follow deliver read drink eat make
  keep remind know think forget meant done finished ready works failed blocked holding brought left
  red green blue yellow black white brown grey orange purple silver gold wooden metal plastic big
  small large little heavy light empty full hot cold dirty new old first second last next other same
  near far right front back top bottom middle north south east west upstairs downstairs inside
  thirsty hungry tired late quickly slowly carefully actually instead again later today tomorrow
  morning meeting thanks sorry hello hey okay um uh yeah gonna wanna dear mate buddy cheers kindly
  nurse doctor boss manager guest visitor friend colleague operator customer mum dad grandma sister
  brother wife husband son daughter baby man woman person dog cat thing stuff one two three ten
# Never masked, even as part of a person's alias.
grammar: >-
  a an the this that these those it its i me my mine we us our you your he him his she her they them
  their and or but then if so as of to in on at by for from with into onto off out up over under
  behind beside between after before is are was were be been am do does did not no yes can could
  would should have has had there here where what which who when how all both each every some any
  everything something anything everyone someone somebody please now just also too s t d m ll re ve
  isn aren wasn didn doesn couldn wouldn shouldn haven hasn cannot dont let robot user kg
# Whatever follows one of these is taken for a name.
titles: mr mrs ms miss mx dr doctor prof professor sir madam aunt auntie uncle named tell ask remind
# After these a name is likely, so the probe needs less evidence.
cues: to for with from give bring hand find follow meet near by and call called nurse is am m
# So is a word before one of these, unless it is a word of the scene.
deeds: wants needs asked said says likes
digits: zero oh one two three four five six seven eight nine double triple
