# Model-written rules and words for written_4_*.txt and for the chains that join them.
# They are written as in errands.yaml, and may use its rules.
shares: {fetch: 7, carry: 11, put: 7, go: 4, doors: 5, message: 15, check: 12, find: 13, ask: 8, condition: 18}
shares_alone: {change: 11, contrast: 13}
rules:
  the_x: ["(the|the|the|the|my|our) {x}"]
  the_x2: ["(the|the|the|my) {x2}"]
  the_x3: ["the {x3}"]
  the_t: ["(the|the|the|my|our) {t}"]
  errand: ["%order", "%order", <deed>]
  want: ["%wish"]
  that: [that, that, ":", ","]
  is: [is, is, is, went, has got to, ended up, is kept, lives, might be, was put, is hiding]
  oops: ["(actually|wait|hang on|hold on|sorry|oops|my bad|scratch that|on second thoughts|change of plan|no|come to think of it|hold your horses|correction|slight change|you know what|nah|tell you what|my mistake) (,|,|.|:)"]
  word_to_me: [give me a shout, fill me in, get back to me, keep me posted, bring me up to speed, give me the verdict, give me the lowdown, put me in the picture, report your findings, come back with the answer, bring back word, bring me the news, revert to me, revert back, clue me in, let me know how it looks, tell me the score, circle back with what you saw, let me hear the result, tell me what's what, tell me either way, let me know, tell me, report back, give me a rundown, brief me, intimate me]
  to_other: ["fill {o2} in", "give {o2} the verdict", "bring {o2} up to speed", "pass the answer on to {o2}", "take the result to {o2}", "keep {o2} posted", "put {o2} in the picture", "get back to {o2}", "give {o2} an update", "make sure {o2} hears the result", "relay what you see to {o2}", "share your findings with {o2}", "let {o2} know", "tell {o2} what you find", "brief {o2}", "carry the answer to {o2}"]
  tells: ["<so> <word_to_me> [; report]", "<so> <word_to_me> [; report]", "<so> <word_to_me> [; report]", "<so> <to_other> [; inform {o2}]", "<so> <to_other> [; inform {o2}]", "(.|,|;) (i want to hear back|i'd like a report|i'll be waiting for the answer) [; report]", "(.|;) {o2} (needs the answer|should hear the result|is to be told what you find) [; inform {o2}]"]
  told: ["", <tells>, <tells>]
  seek_it: [find it, track it down, hunt it down, sniff it out, dig it out, have a look for it, go and hunt for it, see if you can turn it up, have a scout around, get searching, please trace it, go looking]
  seek_them: ["(find|locate|look for|go after|go and find) {her}", "(track|hunt) {her} down", "seek {her} out", have a look around, go looking]
  ask_them: ["ask {her}", "so ask {her}", go and ask, "check with {her}", "have a word with {her}", "find out from {her}", "get {her} to tell you", ask where it is]
  use:
    - (run|pop|walk|ferry|get) it (over|back|across) (to me|here) [give it]
    - (let me have it|come back with it|get it into my hands|send it my way|nab it for me|bring it along|fetch it here|go and collect it for me|bring it to me) [give it]
    - (run|pop|walk|get|pass|hand|take) it (over|along|round|on) to {o2} [put it > {o2}]
    - (see that {o2} gets it|leave it with {o2}|make sure it reaches {o2}|let {o2} have it|drop it off with {o2}|give it to {o2}) [put it > {o2}]
    - (pop|stick|park|leave|stow|set|plonk|drop) it (on|in) the {w3} [put it > {w3}]
    - (shift it to|see that it ends up in|get it onto|run it down to) the {w3} [put it > {w3}]
  where_it_is:
    - (tell me|let me know|fill me in on|get back to me with|clue me in on) where it (is|turned up|was hiding|has got to) [report it]
    - (give me|report|bring me|come back with) its (location|whereabouts|position) [report]
    - (give me a shout|sing out|get back to me|keep me posted) [report]
    - (tell {o2}|let {o2} know|fill {o2} in on|make sure {o2} knows) where it (is|turned up) [inform {o2} > it]
    - (pass|give|relay) its (location|whereabouts) to {o2} [inform {o2}]
  having: [<so>, <so>, <so>, <so>, <so>, "(.|,|and) (once|when) (you know|it turns up|you've got it|that's done) ,", "(.|, and) (with that done|armed with that|from there) ,"]
  found: ["", "<having> [;] <use>", "<having> [;] <use>", "<having> [;] <use>", "<having> [;] <where_it_is>"]
  to_them:
    - (tell {her}|let {her} know|give {her} a heads up|pass on to {her}|mention to {her}|break it to {her}|give {her} the message|get word to {her}) that {n} [tell {her} > {n}]
    - (tell {her}|let {her} know) {n} [tell {her} > {n}]
    - (remind|ask|tell|urge) {her} {todo} [tell {her} > {todo}]
    - (hand|slip|pass|give|take) {her} <the_x> [put {x} > {her}]
    - (leave <the_x> with|run <the_x> over to|get <the_x> to) {her} [put {x} > {her}]
  spoken: ["<so> [;] <to_them>"]
  met:
    - ""
    - <spoken>
    - <spoken>
    - <spoken>
    - <so> (tell me|let me know|fill me in on|get back to me with|come and say) where {she} (is|has got to|turned up) [; report {she}]
    - <so> (give me a shout|report back|keep me posted) [; report]
    - <so> (tell {p3}|let {p3} know|make sure {p3} hears) where {she} is [; inform {p3} > {she}]
  alert: ["(give me a shout|sing out|flag it to me|give me a heads up|let me know|tell me|come and say so|i want to hear about it|get back to me) [report]", "(give {o2} a shout|tip off {o2}|flag it to {o2}|raise it with {o2}|let {o2} know|give {o2} a heads up|make sure {o2} hears about it) [inform {o2}]"]
  act: [<alert>, <errand>, <errand>, <errand>]
  orelse: ["", "", <else_part>, <else_part>, "(,|.|;) <other_way> (leave it be|don't bother|do nothing|no worries|leave well alone|there's nothing to do)", "(. either way ,|. whatever you find ,|, and in any case|. regardless ,|. whichever it is ,|, then) <word_to_me> [; report]"]
  other_way: [otherwise, "otherwise ,", "if not ,", "failing that ,", or else, "else ,", "if that's not the case ,", "if it isn't ,", "should that not be so ,", "and if not ,", "but if not ,", "in the other case ,", "if no ,"]
  else_part: ["(,|.|;) <other_way> [; else &] (<errand>|<errand>|<errand>|<alert>)"]
  no_luck:
    - (.|;|, but|, and) (if|in case) you {miss} it , [; if it > {miss} &] <act>
    - (.|;|, but) (if it is|should it be) {gone} , [; if it > {gone} &] <act>
    - (.|;|, but) if it doesn't turn up , [; if it > doesn't turn up &] <act>
  lead_in:
    - (a few|a couple of|some|several|{count}) (things|jobs|errands|tasks|bits and bobs|favours|chores) (for you|to do|to get through|, please|) (:|.|,)
    - (i've got|i have|here are|there are) (a few|some|{count}) (jobs|things|errands|requests) (for you|lined up|on the list|) (:|.)
    - (right|okay|alright|so|now|righto|well) (then|) (,|.) (listen up|here's the plan|here we go|here's what i need|pay attention|this is the list) (:|.|,)
    - (good morning|morning|hi there|g'day|hello|hey buddy|good evening|hiya|excuse me|namaste) (,|.|!)
    - (sorry to pile it on|sorry to bother you|bear with me|this is a long one|brace yourself|hope you're not busy) (,|.|:|, but)
    - (i'm|we're) (swamped|run off our feet|flat out|short staffed|stuck in a meeting|about to open|closing up) (today|) (, so|.|,)
    - (when you get a (moment|sec|chance)|if you don't mind|if you'd be so kind|if it's not too much trouble|whenever you're ready) ,
    - (your|today's|the) (list|round|to do list|agenda|rundown|orders) (:|is as follows :|goes like this :)
    - (do one thing|do me a favour|help me out here|be a star|in this order|one after the other|step by step) (,|:|.)
    - "{p} (is off sick|is on leave|has gone home) (, so it's down to you|and i need a hand) (.|:)"
  sign_off: ["(.|,) (thanks|cheers|ta|thanks a million|much obliged|many thanks|thanks in advance|cheers mate|thank you kindly|appreciate it)", ". (that's all|that's the lot|that's everything|that should do it|and that's it|nothing else|end of list|job done) (for now|, thanks|)", ". (got all that|is that clear|think you can manage|okay|make sense|can you do that) ?", ". (off you go|no rush|take your time|you're a lifesaver|i owe you one|chop chop|good luck|i'm counting on you|please do the needful)", ", (if you would|if you don't mind|would you|will you|please|yeah|okay|there's a good robot)"]
  why: ["(, because|, since|, as|.) (i can't leave the desk|my hands are full|we're short of time|it's been a long day|i promised|guests are due|it's rather urgent|i keep forgetting|my knee is playing up|nobody else will|it can't wait|the boss asked)", "(, just to be safe|, to save me the walk|, for my peace of mind|, as usual|, like last time|, so we can get on|, before i forget)"]
  polite: [please, kindly, could you, can you, would you, will you, could you please, i need you to, i'd like you to, i want you to, be a dear and, do me a favour and, go ahead and, be so good as to, you'll need to, make sure you, remember to, don't forget to, just, go and, i'd be grateful if you could, you might, do, be sure to, would you be able to, you can]
  # Connectors. After the free ones, two plain errands may be done in either order.
  free: [and, and, ", and", ", and", ",", ",", and also, ", plus", ", and also"]
  free_break: [". also ,", ". also", ". plus ,", ". and", ". oh , and", ". on top of that ,", ". as well as that ,", ". in addition ,", ". another thing :", ". separately ,", ". besides that ,", ". while you're at it ,", "; also ,", ". one more thing ,", ". additionally ,", ". apart from that ,"]
  ordered: [", then", ", then", then, and then, ", and then", ", and after that", ", after which", ", next", ", and afterwards", ", and once that's done", ", and from there", "; then", ", and when that's done ,", ", following which", ", after that"]
  ordered_break: [".", ".", ".", ";", ". then", ". then ,", ". next ,", ". after that ,", ". afterwards ,", ". once that's (done|sorted|out of the way|taken care of) ,", ". when you've (done that|finished|managed that) ,", ". (with that done|that done|having done that) ,", ". (next up|next job|next on the list|moving on) (,|:)", ". (thereafter|subsequently|following that|after this) ,", ". (done|finished) ? then", ". and then"]
  closing: ["(.|;|, and|,) (finally|lastly|last of all|to finish|last but not least|to wrap up|at the end|last) (,|)", ". (last thing|the last job|one last thing|and to round it off) (:|,)"]
enumerations:
  - ["first ,", "second ,", "third ,", "fourth ,"]
  - ["firstly ,", "secondly ,", "thirdly ,", "lastly ,"]
  - ["one ,", "two ,", "three ,", "four ,"]
  - ["1 .", "2 .", "3 .", "4 ."]
  - ["a :", "b :", "c :", "d :"]
  - ["step one :", "step two :", "step three :", "step four :"]
  - ["job one :", "job two :", "job three :", "job four :"]
  - ["number one ,", "number two ,", "number three ,", "number four ,"]
  - ["(to start|to begin with|first off|first of all|for starters|first things first) ,", "(next|then|after that) ,", "(then|after that|following that) ,", "(finally|last) ,"]
# Each is a list of templates, from which many entries are drawn.
phrases:
  n:
    - "{news}"
    - the {item} (is|isn't|is not|was|is no longer|will be) (in|on|at) the ({room}|{surface})
    - (i|we|{person}) (left|put|moved|found|took|brought) the {item} (to|in|from|into) the {room}
    - the {appliance} (is|isn't|is still|has been|won't be) (on|off|fixed|working|empty|replaced|serviced)
    - the {door} (won't open|must stay shut|doesn't close|is not to be used|sticks|was left open)
    - the {event} (starts|begins|ends|is|finishes) (at {hour}|in ten minutes|in the {room}|early|tomorrow)
    - the {event} (has been|is|was|isn't) (cancelled|postponed|moved to the {room}|brought forward|called off|running late)
    - (i|we|{person}) (can't|won't|will|cannot|might not) (come|make it|be back|get there|join) (today|before {hour}|for the {event}|after all)
    - (her|his|their|the) (lift|cab|order|parcel|room|coffee|bill|visitor|ticket|coat) (is ready|has come|is waiting in the {room}|isn't here yet|is on its way)
    - "{person} (is waiting in the {room}|called twice|needs a hand in the {room}|wants the {item} back|is bringing the {item}|has gone to find the {item})"
    - (nobody|no one) (should|may|is allowed to) (go into|use|open|enter) the {room}
    - (she|he|they) (should|can|needn't|must not|had better) (take|bring|fetch|check|return|look for) the {item}
    - (there is|there's) (no|a|another) {item} (in|on) the ({room}|{surface})
    - the {item} and the {item2} (are|aren't|were) (ready|in the {room}|packed|missing)
    - the {event} is (over|off|at {hour}) and (we|they|i) (are leaving|can go home|will wait in the {room})
    - (we|i|they) (will|'ll) (eat|finish|pack up|meet) (first|at {hour}) and then (leave|talk|lock up)
    - (she|he) (can|should) (call|ring|shout|come by) if (she|he) (needs anything|gets stuck|has time|feels unwell)
    - if (it rains|nobody comes|we run late) , the {event} (moves indoors|is off|will wait)
    - (i am|i'm|we're) (sorry|on the way|in the {room}|not angry|nearly done|stuck in traffic|looking for the {item})
    - (we need|we don't need|we have run out of|i have ordered) (more|the|new) {items}
    - it is (time to|not safe to|too late to|fine to) (go in|leave|open the {door}|use the {appliance})
    - (lunch|tea|dinner|breakfast|coffee|the post) (is served|will be late|is in the {room}|has gone cold)
  todo:
    - to (come to|wait in|stay out of|hurry to|meet me in|head for) the {room}
    - to (bring|take|return|collect|find|check|put away) the {item}
    - to (close|open|lock|check) the {door}
    - to (call me|ring {person}|take a break|sign in|slow down|be ready by {hour})
    - not to (touch|use|move|wait for) the ({appliance}|{item})
  at: ["(in|in|at|still in) the {room}", "(on|on|at|by|still on) the {surface}"]
  in: ["(in|in|still in|at) the {room}"]
words:
  count: three, three, four, two
  hour: two, three, five, six, nine, noon, 4, 10, half past one
  event: meeting, tour, class, delivery, inspection, rehearsal, party, briefing, lesson, show, handover, match, appointment, fire drill, workshop, service
  shut: shut, closed
  gone: missing, nowhere to be found, nowhere to be seen, not around
more_words:
  person: >-
    dr okonkwo, mrs van der berg, mr fitzgerald, ms tanaka, professor lindqvist, sister agnes,
    officer reyes, captain moss, aunt philippa, chef marco, coach daniels, father doyle, sharma ji,
    miss abernathy, nurse oyelaran, sergeant pike, mary jane, doctor el amin, auntie meena, sir alan,
    bazza, siobhan, dmitri, wei ling, thandiwe, jorge, kwame, ingrid, tariq, hana, will, pat, sue, rob
  role: head gardener, night porter, duty manager, site foreman, shop assistant, caretaker, head chef, lifeguard, librarian, ward clerk, security guard, tour guide
  item: >-
    spare reading glasses, tin of shortbread, box of tissues, hot water bottle, visitor book, cash box,
    audio guide, price gun, garden hose, seed tray, bike pump, tennis racket, picnic basket, tiffin box,
    order pad, message pad, note, greeting card, news letter, check list, door stop, lost property bag,
    bag of flour, pack of cards, travel mug, sun hat, water jug, walking frame, paint brush, floor plan
  surface: mantelpiece, hall stand, serving hatch, potting bench, picnic table, display plinth, window seat, coat rack, checkout counter, garden bench
  appliance: tumble dryer, space heater, air purifier, tea urn, dehumidifier, chest freezer, water heater, ceiling fan, slide projector, card machine, geyser, barbecue, floor lamp
  door: garden gate, loading shutter, cellar door, screen door, staff entrance, side gate, emergency exit, garage door
