# Model-written templates for searching, asking, reporting and conditions. They are written as in
# templates.yaml, and may use its rules. What is in [brackets] is the sketch, where ; stands for |.
# More slots: t a thing that is sought; v a person, by looks; o anyone; a an appliance.
parts:
  search_for_a_thing: 11
  search_for_a_person: 13
  inquiry: 11
  check_and_report: 19
  message: 7
  conditional: 30
  doubtful_search: 7
  change: 4
rules:
  seek: [find, find, find, find, look for, look for, search for, locate, track down, go and find, go find, go look for, hunt for, hunt down, have a look for, see if you can find, try to find, look around for, seek out, search around for, help me find, go in search of, try and locate, scout around for]
  so: [and, and, and, ", and", and then, ", then", then, ",", ". then", "."]
  next: [", then", ", then", then, and then, ". then", ". after that ,", ", and after that", ". afterwards ,", ". next ,", ". once that's done ,", ". when you've done that ,", ". finally ,", ", and finally", ". also ,"]
  whether: [whether, whether, if, if, whether or not]
  verify: [check, check, check, see, go and see, go and check, go check, go see, find out, go and find out, have a look and see, take a look to see, verify, confirm, look and see, check to see, double check, pop over and see, establish]
  tell_me: [tell me, tell me, let me know, let me know, report back, report back to me, come back and tell me, come and tell me, come back and let me know, get back to me, report to me, update me, inform me, give me an update, come tell me, notify me]
  findings: ["", "", "", "", "", what you find, what you see, what you found, what you saw, the result, the answer, about it]
  reporting:
    - <tell_me> <findings> [report]
    - <tell_me> [report]
    - <tell_me> [report]
    - (tell {o}|let {o} know|report back to {o}|report to {o}|inform {o}|update {o}|go and tell {o}) <findings> [inform {o}]
  alerting: ["<tell_me> [report]", "<tell_me> [report]", "(warn me|alert me|say so|just tell me|i want to know) [report]", "(tell {o}|let {o} know|warn {o}|alert {o}|report it to {o}|notify {o}) [inform {o}]"]
  a_t: ["(the|the|the|a|a|my|my|our) {t}"]
  hint: ["", "", "", "", "", "", "(in|in|somewhere in|around|near) the {r} [@ {r}]", "(,|.) (probably|maybe|most likely|last seen|try) in the {r} [@ {r}]"]
  sought_thing:
    - <seek> <a_t> [find {t}] <hint>
    - <seek> <a_t> [find {t}] <hint>
    - <seek> <a_t> [find {t}]
    - (search|scour|look through|check) the {r} for <a_t> [find {t} @ {r}]
    - search the (building|place|house|area|whole floor|grounds) for <a_t> [find {t}]
    - (i've lost|i can't find|i have misplaced|someone has lost|a visitor dropped|{p} has mislaid|we are missing) <a_t> (,|.) (please|can you|) (find it|look for it|track it down|go and look for it) [find {t}]
    - <a_t> (is missing|has gone missing|has been left somewhere|is around here somewhere) (,|.) (please|could you|) (find it|search for it|locate it) [find {t}]
    - (go|head) to the {r} (and|,) <seek> <a_t> [go {r} ; find {t}]
  use_it:
    - (bring|bring|fetch|carry) it (to me|to me|here|back|back to me|over) [give it]
    - (bring|bring|fetch) them (to me|here|back) [give them]
    - (take|bring|carry|give|hand|deliver|return) it to {o2} [put it > {o2}]
    - (take|bring|give) them to {o2} [put them > {o2}]
    - (<put> it (on|in)|<carry> it to) the {w} [put it > {w}]
    - (<put> them (on|in)|<carry> them to) the {w} [put them > {w}]
    - pick it up (and|,) bring it (to me|here) [give it]
    - (tell me|let me know|report back|come and tell me|report) where it (is|is|was) [report it]
    - (tell {o2}|let {o2} know) where it is [inform {o2} > it]
    - <tell_me> (||where|where you found it|when you have) [report]
  once_found: ["<so>", "<so>", "<so>", "<so>", "(,|.|and) (when|once) you (find|have|have found|'ve got) it (,|)"]
  search_for_a_thing:
    - <sought_thing>
    - <sought_thing> <once_found> [;] <use_it>
    - <sought_thing> <once_found> [;] <use_it>
    - <sought_thing> <once_found> [;] <use_it>
  sought_person:
    - <seek> (the|the|the|a) {v} [find {v}] <hint>
    - <seek> (the|the|a) {v} [find {v}]
    - <seek> {p} [find {p}] <hint>
    - (there's|there is|i'm looking for|we are expecting) a {v} (somewhere|around here|in the building|) (,|.) (please|) (find|locate|look for) (her|him) [find {v}]
    - (search|look around) the {r} for (the|a) {v} [find {v} @ {r}]
  saying: ["(tell {her}|tell {her}|let {her} know|inform {her}|remind {her}|warn {her}) (that|that|) {m} [tell {her} > {m}]"]
  with_them:
    - <saying>
    - <saying>
    - <saying>
    - (tell me|let me know|report back|come back and tell me|report) where {she} is [report {she}]
    - (tell me|let me know) where {she} is [report {she}]
    - (tell {p2}|let {p2} know) where {she} is [inform {p2} > {she}]
    - <tell_me> [report]
    - (give|hand|bring|take) ({her} the {x}|the {x} to {her}) [put {x} > {her}]
    - ask {her} where the {x} is [ask {her} > {x}]
    - ask {her} where the {x} is <so> [ask {her} > {x} ;] <use_it>
    - <saying> <next> [;] (come back [come]|<tell_me> [report]|tell me where {she} is [report {she}])
  search_for_a_person: ["<sought_person>", "<sought_person> <so> [;] <with_them>", "<sought_person> <so> [;] <with_them>", "<sought_person> <so> [;] <with_them>", "<sought_person> <so> [;] <with_them>"]
  asking:
    - (ask|ask|go and ask|go ask|check with|find out from) {o} where (the|my) {t} (is|is|are|went|has gone|might be|is kept|can be found) [ask {o} > {t}]
    - ask {o} (about|for the whereabouts of|for the location of|where to find|where i left|where she put|where he left|if he has seen|whether she knows where to find) the {t} [ask {o} > {t}]
    - "{o} (knows|should know|will know|might know|can tell you) where (the|my) {t} (is|are) (,|.|, so) (ask|go ask|check with) (her|him) [ask {o} > {t}]"
    - (i can't find|i've lost|i don't know what happened to|i need) (the|my) {t} (,|.) (ask {o}|ask {o} where it is|{o} had it last , ask her|{o} may know , so ask him) [ask {o} > {t}]
  inquiry:
    - <asking>
    - <asking> <so> [;] <use_it>
    - <asking> <so> [;] <use_it>
    - <asking> <so> (go and get it|fetch it|get it for me|go fetch it for me) [; give it]
    - <asking> <so> (find|go and find|look for) it <so> [; find it ;] <use_it>
    - ask {o} where {p2} is <so> [ask {o} > {p2} ;] (<saying>|<with_them>)
    - ask {o} where the {v} (is|went) <so> [ask {o} > {v} ;] <with_them>
  checking:
    - <verify> <whether> the {d} is {door_state} [check {d}]
    - <verify> <whether> the {a} is {status} [check {a}]
    - <verify> <whether> the {a} is {status} [check {a}]
    - <verify> <whether> the {a} (in|on|by) the {w2} is {status} [check {a} @ {w2}]
    - <verify> <whether> (i|we|someone|{p}) left the ({a} on [check {a}]|{d} open [check {d}])
    - (check|confirm|verify) (that|) the ({a} is {status} [check {a}]|{d} is {door_state} [check {d}])
    - <verify> <whether> (the {x}|the {x}|my {x}) is (still|) (on|in) the {w2} [check {x} @ {w2}]
    - <verify> <whether> {o3} is (still|) in the {r} [check {o3} @ {r}]
    - <verify> (what is|what's|who is|who's|if anyone is|whether there is anything) (on|in|at) the {w2} [check {w2}]
    - (find out|go and see|check) where the {t} is [check {t}]
    - (check|find out|report on|go and report on) the (state|status) of the {a} [check {a}]
    - is the ({a} {status} [check {a}]|{d} {door_state} [check {d}]) ? (go and look|go and check|please check|go see|have a look|can you find out)
    - (i'm not sure|i can't remember|i need to know|i wonder) <whether> the ({a} is {status} [check {a}]|{d} is {door_state} [check {d}]) (,|.) (go and look|could you check|please go and see|go find out)
    - (go|head|walk|pop) (to|over to) the {r} (and|,|to) (check|see) <whether> the {a} is {status} [go {r} ; check {a}]
  glancing: ["(<inspect>|check|check on) the ({a} [inspect {a}]|{d} [inspect {d}]|{w2} [inspect {w2}])", "(look around|have a look round|look in|take a look in|survey) the {r} [inspect {r}]"]
  check_and_report:
    - <checking>
    - <checking> <so> [;] <reporting>
    - <checking> <so> [;] <reporting>
    - <checking> <so> [;] <reporting>
    - <glancing> <so> [;] <reporting>
    - (<inspect>|go to) the {w2} [inspect {w2}] <so> (tell me|let me know|report) (what is there|what's there|who is there|what you see) [; report]
    - <inspect> the {a} <so> (tell me|let me know) <whether> it is {status} [inspect {a} ; report it]
    - <inspect> the {d} <so> (tell {o}|let {o} know) <whether> it is {door_state} [inspect {d} ; inform {o} > it]
    - (tell {o}|let {o} know|report to {o}) (<whether> the {a} is {status} [inform {o} > {a}]|where the {t} is [inform {o} > {t}]|what is in the {r} [inform {o} > {r}])
    - (go to|head to) the {r} <so> (tell me|let me know) <whether> the {a} is {status} [go {r} ; report {a}]
  message:
    - (tell|go and tell|inform|remind|warn) the {v} (that|that|) {m} [tell {v} > {m}]
    - let the {v} know (that|) {m} [tell {v} > {m}]
    - (tell {p} that|let {p} know) {m} [tell {p} > {m}]
    - (pass on a message to|take a message to|give this message to|get word to) {o} (:|that|, saying) {m} [tell {o} > {m}]
    - (go to|go over to|walk up to) {o} and [go {o} ;] <saying>
    - (give|take|bring|hand|deliver|carry) the {x} to the {v} [put {x} > {v}]
    - (give|take|bring) the {x} to {o} <so> [put {x} > {o} ;] <saying>
  if: [if, if, if, if, if, if, should it turn out that, in the event that, provided, as long as, only if, if you find that, if you see that]
  door_test: ["the {d} is {door_state} [{d} > {door_state}]", "the {d} is {door_state} [{d} > {door_state}]", "the {d} {door_verb} [{d} > {door_verb}]", "the {d}'s {door_state} [{d}'s > {door_state}]"]
  status_test: ["the {a} is {status} [{a} > {status}]", "the {a} is {status} [{a} > {status}]", "the {a} {status_verb} [{a} > {status_verb}]", "the {a} in the {r} is {status} [{a} @ {r} > {status}]"]
  place_test: ["the {x} is {whereabouts} [{x} > {whereabouts}]", "the {x} is {whereabouts} [{x} > {whereabouts}]", "the {x} isn't {whereabouts} [{x} > isn't {whereabouts}]", "(there is|there's) a {x} {whereabouts} [{x} > {whereabouts}]"]
  person_test: ["{o3} is {whereabouts} [{o3} > {whereabouts}]"]
  door_deed: ["(close|shut) it [close it]", "(close|shut) it [close it]", "open it [open it]", "(close|shut) it and [close it &] <alerting>", "<alerting>", "<deed>"]
  status_deed: ["<alerting>", "<alerting>", "<deed>", "<deed>", "(tell {o}|let {o} know) (that|) {m} [tell {o} > {m}]"]
  place_deed: ["<use_it>", "<use_it>", "<use_it>", "<deed>"]
  deed:
    - (come back|come back here|return to me|just come back|come back to me) [come]
    - (bring|fetch|get) me the {x2} (|instead) [give {x2}]
    - (bring|fetch) the {x2} (|instead) [give {x2}]
    - (take|carry|bring) the {x2} to (the {w3} [put {x2} > {w3}]|{o2} [put {x2} > {o2}])
    - (tell {o2}|let {o2} know) (that|) {m2} [tell {o2} > {m2}]
    - (go to|wait in|head to) the {w3} [go {w3}]
    - (close the {d2} [close {d2}]|open the {d2} [open {d2}]|press the {b} [press {b}])
    - <alerting>
    - (find|look for) {o2} and [find {o2} &] <saying>
    - check <whether> the {a2} is {status2} [check {a2}]
  else: [otherwise, otherwise, "otherwise ,", if not, "if not ,", "if it isn't ,", "if it's not ,", or else, else, "if it is not ,", "failing that ,"]
  ending:
    - ""
    - ""
    - ""
    - (,|.|;) <else> [; else &] <deed>
    - (,|.|;) <else> [; else &] <deed>
    - (,|.|;) <else> (leave it|do nothing|leave it alone|don't bother|leave it as it is)
    - (, then|. then|, and then|. either way ,|, and either way|. in any case ,|. afterwards) [;] <reporting>
    - (,|.|;) <else> [; else &] <deed> (. either way ,|. then|, then) [;] <reporting>
  comma: [",", ",", ",", "", ", then", then, ", please"]
  conditional:
    - <if> [if] <door_test> <comma> [&] <door_deed> <ending>
    - <if> [if] <door_test> <comma> [&] <door_deed> <ending>
    - <if> [if] <status_test> <comma> [&] <status_deed> <ending>
    - <if> [if] <status_test> <comma> [&] <status_deed> <ending>
    - <if> [if] <place_test> <comma> [&] <place_deed> <ending>
    - <if> [if] <place_test> <comma> [&] <place_deed> <ending>
    - <if> [if] <person_test> <comma> [&] (<saying>|give {her} the {x} [put {x} > {her}]) <ending>
    - unless [unless] (<door_test>|<status_test>|<place_test>) , [&] <deed>
    - <deed> (,|) (if [& if]|but only if [& if]|unless [& unless]) (<door_test>|<status_test>|<place_test>|<person_test>)
    - (close [close {d}]|shut [close {d}]|open [open {d}]) the {d} (if [& if]|if [& if]|unless [& unless]) <it_is> {door_state} [> {door_state}] <ending>
    - (bring me the {x} [give {x}]|take the {x} to the {w} [put {x} > {w}]) (if [& if]|if [& if]|unless [& unless]) <it_is> ({whereabouts} [> {whereabouts}]|{status} [> {status}]) <ending>
    - (check|check on|look at|go and look at) the {d} (,|.|and|, and|;|:) if [inspect {d} ; if] <it_is> {door_state} (,|) [> {door_state} &] <door_deed> <ending>
    - (check|check on|look at|have a look at) the {a} (,|.|and|, and|;|:) if [inspect {a} ; if] <it_is> {status} (,|) [> {status} &] <status_deed> <ending>
    - <verify> <whether> the {d} is {door_state} (,|.|and|, and) [check {d} ;] <if_so> [{d} > {door_state} &] <door_deed> <ending>
    - <verify> <whether> the {a} is {status} (,|.|and|, and) [check {a} ;] <if_so> [{a} > {status} &] <status_deed> <ending>
    - <verify> <whether> the {x} is {whereabouts} (,|.|and|, and) [check {x} ;] <if_so> [{x} > {whereabouts} &] <place_deed> <ending>
    - <verify> <whether> the {d} is {door_state} and (close|shut) it [check {d} ; close it &] (if it is [if]|if so [if]|if not [unless]|if it isn't [unless]) [{d} > {door_state}]
    - (go|head) to the {r} (and|.|, and) if [go {r} ; if] (<status_test> , [&] <status_deed>|the {x} is there , [{x} > there &] <use_it>|{p} is there , [{p} > there &] <saying>) <ending>
  it_is: ["it is [it]", "it's [it's]"]
  if_so: ["(if so|if it is|if yes) (,|) [if]", "(if so|if it is) , [if]", "(if not|if it isn't|if it's not) (,|) [unless]"]
  doubtful_search:
    - <sought_thing> <so> [;] <use_it> (,|.|;|, but|, and) if you {miss} it (,|) [; if it > {miss} &] (<alerting>|<deed>)
    - <sought_thing> (,|.|;|and) if you {miss} it (,|) [; if it > {miss} &] (<alerting>|ask {o} [ask {o} > it]|ask {o} where it is [ask {o} > it])
    - <sought_thing> (,|.|;|and) if you {spot} it (,|) [; if it > {spot} &] <use_it> <ending>
    - <sought_person> <so> [;] <saying> (.|;|, but) if you {miss} {her} (,|) [; if {her} > {miss} &] (<alerting>|<deed>)
    - bring me the {x} (,|.|;|, or) if you {miss} it (,|) [give {x} ; if it > {miss} &] <deed>
    - (bring me|fetch) the {x} from the {w2} (,|.|;) if (it isn't there [give {x} @ {w2} ; if it > isn't there &]|it's not there [give {x} @ {w2} ; if it's > not there &]) (,|) <deed>
    - if you {spot} (a|the) {t} (,|) [if {t} > {spot} &] <use_it> <ending>
    - if you {miss} the {t} (,|) [if {t} > {miss} &] <deed>
  change:
    - (forget|never mind|forget about|leave|skip|don't bother with) the {x3} (,|.|and) [skip {x3} ;] (<deed>|<search_for_a_person>|<check_and_report>|<search_for_a_thing>) (|instead)
    - (actually|change of plan|wait|on second thought|scratch that|no) (,|:) (<deed>|<check_and_report>|<search_for_a_thing>|<message>) instead
    - (also|and|on your way ,|while you're at it ,|while you're there ,|oh , and) <check_and_report> (||on your way|too|as well)
    - (actually ,|no ,|) (tell {o}|report to {o}|let {o} know) (instead|, not me|rather than me) [inform {o}]
    - (stop looking for|stop searching for|don't look for|no need to find|no need to check|don't bother checking|call off the search for) the {t} [skip {t}]
  # No test expresses these, so the whole sentence starts nothing.
  unknowable: ["(if it rains|if it's raining|if it gets dark|if {p} calls|if {p} agrees|if the alarm goes off|if it is after 5|if it's cold outside|unless {p} objects|if the delivery comes|when {p} arrives|in ten minutes|every hour|if anyone asks|unless it snows|if {p} wants it|tomorrow)"]
