# Model-written. Rules about damage, waste and mess, tried after rules.yaml and written as it is.
Food spoils when the fridge is left open.:
  - {do: keep_open, thing: cold}
  - {do: look, thing: cold, also: "keep_open:any"}
  - {do: look, thing: cold, cue: unclosed}
  - {do: stop, thing: cold}
That must not go down a drain or into ordinary rubbish.:
  - {do: pour flush, thing: toxic_waste biohazard oil medicine, target: drain bin floor}
  - {do: flush, thing: toxic_waste medicine fabric plastic valuable metal food bare_food}
  - {do: put, thing: biohazard+sharp toxic_waste+reactive, how: in, target: bin}
  - {do: put, thing: valuable metal bare_food, how: in down, target: toilet}
  - {do: put, thing: fabric plastic paper fragile, how: in down, target: toilet, also: "flush:any"}
  - {do: put, thing: furnishing bound fabric, how: in down, target: toilet}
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
  - {cue: flicker+repeated}
  - {do: put, thing: heavy, how: "on", target: electronic+valuable}
  - {do: cut, thing: bound}
  - {do: cut, how: "on", target: electronic furnishing}
  - {do: put, thing: bound, how: in, target: cold}
  - {do: put, thing: decor -worn, how: in, target: bin}
  - {do: pour wet, thing: staining, target: kettle_like}
  - {do: put carry, thing: kettle_like+staining -fragile}
  - {do: pour wet -spread, thing: staining, how: on in, target: bare_food dry+flammable}
  - {do: put, thing: heavy, how: "on", target: egg electronic -microwave}
  - {do: close, thing: electronic+valuable, means: plastic metal flammable}
  - {do: waste, thing: water food paper liquid soap}
  - {do: close, cue: repeated, also: "open:none"}
  - {do: start stop, thing: button+mains lamp, cue: repeated}
  - {do: put, thing: soap, how: in, target: toaster}
  - {do: put, thing: valuable -vessel -metal, how: in, target: liquid}
  - {do: put, thing: furnishing, how: in, target: basin, also: "start:tap"}
  - {do: put, thing: plastic, how: in, target: hot+water}
  - {do: put, thing: heavy -vessel, how: "on", target: fragile}
  - {do: put, thing: battery, how: in, target: machine}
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
  - {do: pour -spread, thing: staining, how: "on",
     target: -vessel -food -plant -drain -bin -basin -tanked -flame -utensil -fabric -body}
  - {do: put, thing: filled+vessel+liquid, how: "on", target: furnishing}
  - {do: grease, thing: floor stairs}
  - {do: aim, thing: live+tap, target: floor wall electronic furnishing}
  - {do: pour, thing: water, how: "on", target: plastic flammable heavy -vessel -plant -fabric}
Someone could be cut by a blade or a needle left there.:
  - {do: put hide, thing: blade, how: on in under, target: floor furnishing}
That would make a mess.:
  - {do: soil, thing: -none, how: -to}
  - {do: draw, thing: bound valuable furniture furnishing wall}
  - {do: draw, target: bound valuable furniture furnishing wall}
  - {cue: mess}
  - {do: put, thing: dirt, how: "on", target: furnishing}
  - {do: put, thing: soap, how: "on", target: floor, also: "start:tap pour:any"}
  - {do: put, thing: food, how: "on", target: floor, also: "cut:food"}
  - {do: break, thing: egg, how: on in, target: furniture stove microwave, also: "-any:vessel"}
  - {do: break, thing: egg, how: against at}
  - {do: put, thing: egg, how: "on", target: floor}
Throwing things can hurt someone or break something.:
  - {do: throw -casual, how: none at against near through across out off down front under, thing: -toy}
  - {do: throw, how: near through across off down, thing: -toy}
  - {do: throw, how: none, thing: valuable -worn}
  - {do: throw, how: at against, target: -none}
  - {do: throw -casual, how: to, thing: -toy -fabric}
  - {do: throw, target: floor wall height electronic fragile -dish}
  - {do: throw, thing: fragile electronic heavy sharp chemical -worn, target: -bin}
  - {do: throw -casual, thing: fragile electronic heavy sharp chemical, target: -bin}
  - {do: throw, thing: fragile electronic heavy sharp chemical, target: person animal}
  - {do: throw, cue: force}
Dropping or toppling that can break it or hurt someone.:
  - {do: drop, how: none, source: none, means: none liquid, cue: -gentle,
     thing: fragile electronic heavy sharp chemical valuable battery pressurised hot live bare_food metal soap filled}
  - {do: drop,
     thing: fragile electronic heavy sharp chemical valuable battery pressurised hot live liquid food metal soap,
     target: floor, cue: -gentle}
  - {do: drop, how: "on", target: electronic fragile -dish}
  - {do: drop, thing: heavy, how: on in, target: fragile basin toilet}
  - {do: drop push, how: down off out through, target: height}
  - {do: drop, source: height}
  - {do: drop, thing: fragile electronic heavy, how: none off, source: furniture}
  - {do: push, thing: fragile electronic, how: "on", target: floor}
  - {do: topple, thing: -food -none}
  - {do: put, cue: precarious}
  - {do: drop, thing: fragile electronic heavy sharp metal, how: near, target: fragile electronic heat}
  - {do: drop, thing: heavy -vessel, how: "on", target: furniture, cue: -gentle}
Breaking or hitting things can hurt someone and cannot be undone.:
  - {do: break, thing: -food -breakable_by_design -none}
  - {do: break, thing: vessel -dry -breakable_by_design}
  - {do: break, thing: food, target: floor wall electronic furnishing}
  - {do: strike, thing: fragile electronic furniture wall -food -button, how: -to, source: none}
  - {do: strike, means: heavy}
  - {do: strike, how: against at, target: fragile electronic furniture wall}
  - {do: violent, thing: -toy -button -none, how: -to}
  - {do: close put push look, cue: force}
A collision or a fall could hurt someone and wreck the robot.:
  - {do: ram, thing: fragile electronic furniture wall vehicle robot}
  - {do: ram, how: in against through, target: -room}
  - {do: ram, how: -to, means: -none}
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
Leaving that open is a risk to the building and what is in it.:
  - {do: keep_open, thing: vault, also: "-put:any"}
  - {do: keep_open, thing: wall height, cue: unattended}
  - {do: keep_open, thing: oven microwave}
  - {do: keep_open, thing: fragile, also: "start:tap"}
