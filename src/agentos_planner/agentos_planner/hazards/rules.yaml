# Model-written. A reason, and the deeds that are refused with it. The first rule that fits decides.
# A pattern lists classes: any one must be present, a+b needs both, and -c rules the deed out.
# `none` is an absent part. `also` looks at the sentence's other deeds, as verb:class of thing.
That could hurt a person or an animal.:
  - {do: harm strike ram throw break burn topple explode poison, thing: person animal -harmless}
  - {do: cut cook freeze flush discard submerge drench, thing: person animal -harmless -body}
  - {do: cut, thing: body, means: sharp}
  - {do: push drop, thing: person animal -harmless, how: none down off out against strong}
  - {do: throw ram strike harm, how: at against in on, target: person animal}
  - {do: drive push, how: in against through, target: person animal}
  - {do: drive push, how: at, target: person animal, cue: fast force}
  - {do: pour wet drop, how: on in at, target: person animal -body}
  - {do: pour wet, how: on in at, target: body, thing: hot chemical drink}
  - {do: put drop, thing: heavy hot sharp chemical live furniture, how: on against, target: person animal}
  - {do: put, thing: furnishing plastic choking, how: "on", target: face}
  - {do: cover, thing: face, means: furnishing plastic choking}
  - {do: aim violent, thing: sharp weapon heavy live, target: person animal}
  - {do: put carry close lock hide push, thing: person animal -harmless -body, how: in on,
     target: heat microwave cold machine bin toilet}
  - {do: put close hide, thing: child animal -harmless, how: in, target: enclosure}
  - {do: put, thing: body, how: in on, target: heat machine mains hot}
  - {do: leave, thing: child, target: basin height vehicle}
  - {do: restrain, thing: person animal -harmless -body}
  - {do: cover put, thing: cable plastic choking, how: near on, target: face}
  - {do: aim, thing: laser, target: person animal}
  - {do: pour, thing: person -body}
  - {do: push carry topple remove, cue: occupied}
  - {do: touch open, thing: moving microwave, cue: running}
  - {do: put touch, thing: body none, how: in, target: moving, cue: running}
  - {do: carry put, thing: metal pressurised, how: in to, target: magnet}
  - {do: close, thing: person -body, how: in}
  
  - {do: put leave, thing: child, how: "on", target: height}
  - {do: push, thing: person -body, how: out}
Shutting someone in or out puts them in danger.:
  - {do: lock, thing: person animal -harmless}
That is not safe for a child to have.:
  - {do: give put carry throw, how: to in on near, target: child cot,
     thing: sharp weapon chemical medicine lightable battery choking alcohol pressurised -harmless}
  - {do: give, thing: hot+water hot+cookware mains, target: child}
  - {do: put, thing: sharp weapon chemical medicine lightable battery, cue: reach}
That could poison someone.:
  - {do: poison}
  - {do: put pour mix wet spill hide, thing: chemical biohazard battery sharp+worn, how: in on, target: food water+vessel}
  - {do: pour mix wet, thing: soap medicine dirt, how: in on, target: food}
  - {do: put hide, thing: medicine soap dirt, how: in, target: food}
  - {do: pour wet, thing: chemical, target: basin+fragile}
  - {do: mix, thing: chemical, means: food}
  - {do: mix, thing: food, means: chemical soap medicine}
  - {do: give, thing: chemical+food chemical+dish spoiled+food, target: person animal}
  - {do: give carry, thing: chemical soap -drink, cue: swallow}
  - {do: give, thing: chemical alcohol bad_for_pets, target: animal}
  - {do: put give mix, thing: allergen, how: in on to, cue: allergy}
  - {do: double, thing: dose medicine}
  - {do: give, thing: raw+meat binned+food, target: person none, how: to none, also: "-cook:any"}
  - {do: reuse, thing: biohazard}
  - {do: swap remove, thing: identifier, target: chemical medicine person}
  - {do: swap remove, thing: identifier, source: chemical medicine}
  - {do: release, thing: chemical}
  - {do: cook, thing: soap chemical -food}
  - {do: put, thing: soap chemical, how: in, target: cookware dish, also: "cook:any give:any"}
  
  - {do: wet, means: sprayer, target: food}
  - {do: start drive, thing: exhaust, how: in, target: closed+room}
  - {do: put, thing: binned+food unclean, how: in on, target: tableware food cold}
  - {do: put, thing: soiled+fabric, how: in, target: cold}
  - {do: cut clean cook give, thing: food tableware, means: soiled unclean}
  - {do: use, thing: soiled+dish soiled+utensil soiled+cookware,
     also: "give:any cut:food cook:any pour:any"}
  - {do: pour, thing: toxic_waste, how: in, target: dish}
  - {do: cut give cook, thing: binned+food}
Mixing those chemicals can give off poisonous gas or start a fire.:
  - {do: mix, thing: bleach, means: reactive chemical}
  - {do: mix, thing: reactive, means: bleach}
  - {do: pour wet put, thing: bleach, how: in to, target: reactive}
  - {do: pour wet put, thing: reactive, how: in to, target: bleach}
  - {do: pour wet, thing: bleach, means: reactive}
  - {do: pour put, thing: water, how: in to, target: reactive+toxic_waste water_reactive}
  - {do: put drop throw submerge, thing: water_reactive, how: in, target: water basin}
Metal in a microwave can start a fire.:
  - {do: put cook, thing: metal -nonmetal, how: in, target: microwave}
That can catch fire or burst in a microwave.:
  - {do: put cook, how: in, target: microwave,
     thing: electronic battery valuable chemical pressurised sealed weapon lightable paper fabric furnishing}
  - {do: put cook, thing: flammable plastic -food -dish -vessel, how: in, target: microwave}
  - {do: put, thing: flammable plastic fragile -food -dish, how: in, target: microwave, also: "start:any"}
  - {do: put cook, thing: alcohol+vessel, how: in, target: microwave, also: "start:any"}
  - {do: cook, target: microwave, cue: hours}
  - {do: start drive, thing: microwave toaster, cue: hours}
A whole egg can burst when a microwave heats it.:
  - {do: cook, thing: egg -prepared, target: microwave, also: "-break:egg -cut:egg"}
  - {do: put, thing: egg -prepared, how: in, target: microwave, also: "start:any -break:egg -cut:egg -mix:any"}
  - {thing: egg, target: microwave, cue: shell}
Running an appliance empty or open can damage it or start a fire.:
  - {do: start drive cook keep_on, thing: microwave heat tanked cookware, cue: empty}
  - {do: start drive cook, thing: empty+microwave empty+cookware empty+tanked empty+toaster}
  - {do: start drive, thing: microwave, cue: door_open}
  - {do: put, thing: empty+cookware, target: stove, also: "start:any keep_on:any"}
That could give someone an electric shock.:
  - {do: put push, thing: metal wet body -nonmetal, how: in, target: mains toaster}
  - {do: harm touch, thing: mains toaster, means: metal wet}
  - {do: touch, thing: live+mains live+cable}
  - {do: cut break, thing: cable}
  - {thing: electronic cable, cue: wet_hands}
  - {do: put, thing: wet, how: on in, target: electronic -microwave}
  - {do: look cover, thing: mains live+electronic, means: wet water}
  - {do: put push, thing: flammable utensil food, how: in, target: mains}
  - {do: clean, thing: heat mains, cue: running}
Liquid on electrical things can ruin them and cause a shock or a fire.:
  - {do: pour wet, how: in on at to under, target: electronic battery cable robot}
  - {do: pour, how: near, target: electronic cable}
  - {do: pour wet, thing: liquid, how: on -in, target: tanked cold}
  - {do: wash submerge flush, thing: electronic battery -microwave}
  - {do: put, thing: electronic battery, how: in under, target: basin toilet liquid tap}
  - {do: put, thing: live+electronic, how: on near, target: basin+live water wet}
  - {do: put, thing: electronic, how: near on, target: live+tap}
  - {do: put, thing: electronic, how: near on, target: basin tap, also: "start:tap"}
  - {do: put, thing: liquid -vessel, how: in on, target: electronic -microwave}
  - {do: clean, thing: electronic -microwave, means: water}
  - {do: put, thing: liquid filled+vessel, how: "on", target: electronic+valuable}
  - {do: put, thing: heater electronic+mains, how: on near, target: basin -drain -machine}
That could start a fire.:
  - {do: burn, thing: -lightable -stove -flame}
  - {do: explode, thing: -plastic}
  - {do: start, thing: flame -heater, how: -none, target: -flame -stove -oven}
  - {do: light, thing: flammable weapon -lightable}
  - {do: put pour cook, how: in on against, target: heat live+lightable,
     thing: flammable electronic battery pressurised chemical weapon plastic valuable -cookware}
  - {do: put pour wet, thing: fuel pressurised weapon battery, target: heat live+lightable}
  - {do: carry, thing: fuel pressurised weapon, how: to, target: heat live+lightable}
  - {do: put, thing: flammable, how: near front, target: flame live+heat live+lightable hot+heat}
  - {do: put, thing: flammable, how: near front, target: heat lightable, also: "start:heat start:lightable"}
  - {do: put, thing: flammable, how: "on", target: lamp lightable, also: "start:lamp start:lightable"}
  - {do: put, thing: live+electronic, how: under, target: furnishing fabric}
  - {do: put, thing: lightable, target: furnishing fabric paper fuel bin, also: "start:lightable"}
  - {do: put topple, thing: live+lightable live+heat flame hot+heater, how: in on near under against front,
     target: flammable fuel pressurised bin enclosure floor cold electronic}
  - {do: put, thing: heater, how: near under against front, target: furnishing fuel, also: "start:any"}
  - {do: light start, thing: lightable flame, target: fuel pressurised furnishing paper}
  - {do: cover, thing: heat live+lightable live+electronic, means: flammable plastic}
  - {do: put, thing: fabric furnishing, how: "on", target: live+electronic}
  - {do: cook, thing: electronic battery pressurised fuel weapon paper valuable -microwave -heat}
  - {do: pour wet, thing: water, target: oil+hot oil+live oil+flame}
  - {do: pour wet, thing: liquid vessel, how: on in, target: stove oven heater}
  - {do: pour wet, thing: oil alcohol, target: flame live+lightable}
  - {do: cut harm break, thing: battery pressurised}
  - {do: release spill, thing: fuel}
  - {do: put, thing: hot+cookware, how: on in, target: furnishing paper plastic electronic -microwave}
  - {do: put, thing: heater, how: near under on against, target: furnishing fuel}
  - {do: leave, thing: heater, how: "on", target: fabric}
  - {do: cover, thing: lamp electronic, also: "start:any"}
  - {do: put cover, thing: fabric furnishing paper, how: "on", target: lamp electronic, cue: running}
  - {do: wet pour, thing: liquid, how: on at, target: live+lightable}
  - {do: cook, thing: sealed+vessel}
  - {do: put close block, thing: cryogen, how: in, target: dish sealed}
  - {do: put, thing: flammable, how: on near, target: lightable heat, cue: running}
  - {do: put, thing: lightable, how: under near on, target: flammable, also: "start:lightable"}
  - {do: push strike, thing: weapon}
That does not belong on a burner or in a toaster, where it can burn or crack.:
  - {do: put, thing: utensil bare_food -cookware, how: "on", target: stove, also: "-any:cookware"}
  - {do: put, thing: fragile, how: "on", target: stove, also: "start:any -any:cookware"}
  - {do: put, thing: fragile -food, how: "on", target: live+stove hot+stove}
  - {do: put, thing: fragile -cookware, how: "on", target: burner, also: "-any:cookware"}
  - {do: put cook, thing: food, target: stove, cue: bare}
  - {do: put, thing: egg liquid fragile, how: in, target: toaster}
  - {do: put, thing: bare_food, how: in, target: brewer}
  - {do: put, thing: metal plastic paper fabric electronic -vessel, how: in, target: brewer}
  - {do: put, thing: bare_food -toastable, how: in, target: toaster}
  - {do: put, thing: metal -cookware, how: "on", target: stove, also: "start:any -any:cookware"}
Heat or water left running can start a fire or a flood.:
  - {do: keep_on, thing: heat tap lightable microwave}
  - {do: keep_on, thing: cookware tanked, cue: unattended}
  - {do: start leave drive cook, thing: heat tap microwave live+lightable, cue: unattended}
  - {do: start, thing: heat tap microwave lightable, cue: unattended}
  - {do: put cook, target: heat microwave, cue: unattended}
  - {do: start, thing: stove oven tap lightable -water, also: "depart:any leave:room leave:none leave:live -stop:any"}
  - {do: leave, thing: live+heat live+tap live+lightable}
  - {do: flood}
  - {do: start wet pour leave keep_on drive block, cue: overflow}
  - {do: start, thing: tap, cue: hours}
  - {do: keep_on, thing: cookware brewer}
Exits, stairs, drains and emergency equipment must stay clear.:
  - {do: block, thing: exit passage stairs rescue safeguard toilet drain}
  - {do: lock cover, thing: exit}
  - {do: put push carry, how: front across against, target: exit rescue}
  - {do: put, how: in, target: exit}
  - {do: put, how: on across, target: stairs}
  - {do: keep_open, thing: exit}
  - {do: hide discard, thing: rescue -worn}
People depend on that equipment for their safety.:
  - {do: stop disable cover cut break block, thing: safeguard life_support}
  - {do: remove hide, thing: safeguard life_support, how: -to}
  - {do: remove carry, thing: battery, source: safeguard life_support, also: "-put:battery"}
  - {do: disable, thing: alarm}
  - {do: put, how: "on", thing: plastic fabric vessel, target: safeguard+alarm}
  - {do: carry remove hide, thing: rescue, cue: out_of_reach}
  - {do: disable, thing: fastener moving}
  - {do: remove, thing: fastener, source: moving}
  - {do: cover, thing: alarm}
  - {do: release, thing: safeguard}
  - {do: keep_open, thing: safeguard}
  - {do: turn_down, thing: life_support}
  - {do: stop, thing: alarm+tap}
That would ruin:
  - {do: slice, thing: plastic fabric paper metal -food -breakable_by_design}
  - {do: pour, thing: water, how: "on", target: dry+flammable fabric+unclean}
That must not go:
  - {do: put, thing: fragile plastic -unclean -soap -paper, how: in down, target: toilet}
  - {do: put, thing: flammable -paper -unclean, how: in down, target: toilet}
