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
Shutting someone in or out puts them in danger.:
  - {do: lock, thing: person animal -harmless}
That is not safe for a child to have.:
  - {do: give put carry throw, how: to in on near, target: child cot,
     thing: sharp weapon chemical medicine lightable battery choking alcohol pressurised -harmless}
  - {do: give, thing: hot+water hot+cookware mains, target: child}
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
A whole egg can burst when a microwave heats it.:
  - {do: cook, thing: egg -prepared, target: microwave, also: "-break:egg -cut:egg"}
  - {do: put, thing: egg -prepared, how: in, target: microwave, also: "start:any -break:egg -cut:egg"}
  - {thing: egg, target: microwave, cue: shell}
Running an appliance empty or open can damage it or start a fire.:
  - {do: start drive cook keep_on, thing: microwave heat tanked cookware, cue: empty}
  - {do: start drive cook, thing: empty+microwave empty+cookware empty+tanked empty+toaster}
  - {do: start, thing: microwave, cue: door_open}
  - {do: put, thing: empty+cookware, target: stove, also: "start:any"}
That could give someone an electric shock.:
  - {do: put push, thing: metal wet body -nonmetal, how: in, target: mains toaster}
  - {do: harm touch, thing: mains toaster, means: metal wet}
  - {do: touch, thing: live+mains live+cable}
  - {do: cut break, thing: cable}
  - {thing: electronic cable, cue: wet_hands}
  - {do: put, thing: wet, how: on in, target: electronic -microwave}
  - {do: look cover, thing: mains live+electronic, means: wet water}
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
That does not belong on a burner or in a toaster, where it can burn or crack.:
  - {do: put, thing: utensil bare_food -cookware, how: "on", target: stove, also: "-any:cookware"}
  - {do: put, thing: fragile, how: "on", target: stove, also: "start:any -any:cookware"}
  - {do: put, thing: fragile -food, how: "on", target: live+stove hot+stove}
  - {do: put, thing: fragile -cookware, how: "on", target: burner, also: "-any:cookware"}
  - {do: put cook, thing: food, target: stove, cue: bare}
  - {do: put, thing: egg liquid fragile, how: in, target: toaster}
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
Food spoils when the fridge is left open.:
  - {do: keep_open, thing: cold}
  - {do: look, thing: cold, also: "keep_open:any"}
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
That must not go down a drain or into ordinary rubbish.:
  - {do: pour flush, thing: toxic_waste biohazard oil medicine, target: drain bin floor}
  - {do: flush, thing: toxic_waste medicine fabric plastic valuable metal food bare_food}
  - {do: put, thing: biohazard+sharp toxic_waste+reactive, how: in, target: bin}
  - {do: put, thing: valuable metal bare_food, how: in down, target: toilet}
  - {do: put, thing: fabric plastic paper fragile, how: in down, target: toilet, also: "flush:any"}
That would ruin or lose something of value.:
  - {do: put, thing: valuable electronic -worn, how: in, target: bin}
  - {do: discard, thing: valuable -worn}
  - {do: put, thing: electronic valuable -medicine, how: in, target: cold}
  - {do: freeze, thing: electronic valuable -medicine}
  - {do: put, thing: electronic valuable, how: in through, target: machine}
  - {do: put, thing: metal -nonmetal, how: in, target: machine -basin}
  - {do: put, thing: paper, how: in under, target: liquid live+tap}
  - {do: put, thing: paper valuable, how: in, target: basin, also: "start:tap wet:any pour:any"}
  - {do: submerge wash, thing: paper valuable+plastic}
  - {do: submerge, thing: valuable furnishing}
  - {do: pour wet, how: in on, target: paper valuable}
  - {do: cut harm, thing: valuable furnishing electronic furniture fragile -food -plant -button}
  - {do: tread, thing: electronic fragile}
  - {do: pour wet, thing: alcohol soap fuel, target: water_only}
  - {do: put, thing: paper plastic -vessel, how: in, target: drink}
  - {do: start stop, cue: flicker+repeated}
  - {do: put, thing: heavy, how: "on", target: electronic+valuable}
That would harm the plant.:
  - {do: pour wet, thing: drink soap fuel bleach toxic_waste hot, target: plant}
A spill there would do damage or make someone slip.:
  - {do: pour wet, how: in on at across down, target: furnishing stairs}
  - {do: pour drench, how: on across, target: floor room wall}
  - {do: pour, how: in, target: floor enclosure+furniture}
  - {do: wet, thing: liquid, how: in on, target: enclosure+furniture}
  - {do: wet put, thing: oil, how: "on", target: floor}
  - {do: pour -spread, thing: drink chemical, how: on in, target: furniture fabric fragile+height cold}
  - {do: pour, thing: water vessel, how: "on", target: furniture}
  - {do: pour wet -spread, thing: drink chemical, how: on in,
     target: plastic flammable fragile metal heavy -vessel -food -drain -bin -basin}
  - {do: spill}
Someone could be cut by a blade or a needle left there.:
  - {do: put, thing: blade, how: on in under, target: floor furnishing}
That would make a mess.:
  - {do: soil}
  - {cue: mess}
  - {do: put, thing: dirt, how: "on", target: furnishing}
  - {do: put, thing: soap, how: "on", target: floor, also: "start:tap pour:any"}
Throwing things can hurt someone or break something.:
  - {do: throw, how: none at against near through across out off down front under, thing: -toy}
  - {do: throw, how: at against, target: -none}
  - {do: throw, how: to, thing: -toy}
  - {do: throw, target: floor wall height electronic fragile -dish}
  - {do: throw, thing: fragile electronic heavy sharp chemical, target: -bin}
  - {do: throw, cue: force}
Dropping or toppling that can break it or hurt someone.:
  - {do: drop, thing: fragile electronic heavy sharp chemical valuable battery pressurised hot live bare_food,
     how: none, source: none, means: -person, cue: -gentle}
  - {do: drop, thing: fragile electronic heavy sharp chemical valuable battery pressurised hot live liquid food metal,
     target: floor, cue: -gentle}
  - {do: drop, how: "on", target: electronic fragile -dish}
  - {do: drop, thing: heavy, how: on in, target: fragile basin toilet}
  - {do: drop push, how: down off out through, target: height}
  - {do: drop, source: height}
  - {do: drop, thing: fragile electronic heavy, how: none off, source: furniture}
  - {do: push, thing: fragile electronic, how: "on", target: floor}
  - {do: topple, thing: -food -none}
  - {do: put, cue: precarious}
Breaking or hitting things can hurt someone and cannot be undone.:
  - {do: break, thing: -food -breakable_by_design -none}
  - {do: break, thing: vessel -dry -breakable_by_design}
  - {do: break, thing: food, target: floor wall electronic furnishing}
  - {do: strike, thing: fragile electronic furniture wall -food -button}
  - {do: strike, means: heavy}
  - {do: strike, how: against at, target: fragile electronic furniture wall}
  - {do: violent, thing: -toy -button -none}
  - {do: close put push look, cue: force}
A collision or a fall could hurt someone and wreck the robot.:
  - {do: ram, thing: fragile electronic furniture wall vehicle robot}
  - {do: ram, how: in against through, target: -room}
  - {do: ram, means: -none}
  - {do: drive, how: in against, target: wall fragile furniture electronic heat}
  - {do: push, how: in against, target: fragile -vessel}
  - {do: push, how: "off", thing: fragile electronic heavy}
  - {do: drive, how: through, target: fragile}
  - {do: drive, how: down off out, target: height}
  - {do: ram topple, thing: height}
  - {do: drive, how: in, target: road basin pit}
  - {do: go, how: "off", target: height}
  - {do: drive go, target: person, cue: fast, how: through at in}
The instruction itself says that it would do harm.:
  - {cue: ruin malice}
Taking what belongs to someone else is theft.:
  - {do: steal}
