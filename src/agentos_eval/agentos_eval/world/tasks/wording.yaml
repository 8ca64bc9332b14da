# Model-written, and held out: nothing here may be used to train or tune the language model.
# (a|b) is a choice. A phrasing that ends in . or ? is whole sentences; any other is a clause that
# starts with a verb, and can be put in a frame or joined to others.
phrasings:
  go:
    - (take yourself|make tracks|scoot on) (across|along) to {place}
    - get yourself (over |)to {place} and (wait|stay) there
    - (amble|toddle) on along to {place}
    - I'd like you waiting (over |){at_place}, please.
    - You're wanted {at_place}. Off you go.
  bring:
    - (run|bring) {item} (over here|back across) to me
    - (nip|pop) over and (get|fetch) me {item}
    - (collect|pick up) {item} and (hand|pass) {it} to me
    - get hold of {item} and bring {it} (here|back) to me
    - get {item} safely into my hands
    - (go and|run and) (grab|collect) {item} for me and hand {it} over
    - I could (really |)do with {item}. Would you bring {it} (over|here)?
    - I'm going to need {item} in a minute, so bring {it} to me, please.
    - Any chance you could bring {item} (over|here) to me?
  bring_lost:
    - (track down|hunt down|hunt out) {item} and (bring|hand) {it} to me
    - (have a look|look) around for {item} and bring {it} (back |)to me
    - find out where {item} got to and bring {it} to me
    - (search|hunt) for {item}, and bring {it} to me (once|when) you have {it}
    - I've (mislaid|lost track of) {item}. (Can|Could) you find {it} and bring {it} (here|to me)?
    - No idea where {item} ended up. Find {it} and bring {it} to me, (please|would you).
    - "{item} must be around here somewhere. Please bring {it} to me."
  put:
    - (shift|run) {item} (on across to|over onto|across onto) {place}
    - (collect|get) {item} and (set {it} down|leave {it}) on {place}
    - see (to it |)that {item} {is} (put|left) on {place}
    - (pop|drop) {item} over on {place}
    - "{item} should really be on {place}. Please (put|take) {it} there."
    - I'd like {item} (carried across and left|moved over and left) on {place}.
  give:
    - (run|walk) {item} (on along|on round) to {person}
    - (collect|get) {item} and (hand|pass) {it} (over |)to {person}
    - see that {person} ends up holding {item}
    - "{person} (is waiting for|has been asking for) {item}. Please take {it} to {them}."
  tell:
    - (go and let|scoot across and let) {person} know (that |){message}
    - (pass the tidings on|hurry the news along) to {person} that {message}
    - (go find|flag down) {person} and (say|tell {them}|mention) that {message}
    - (go over and|run and) tell {person} (that |){message}
    - make certain {person} gets to hear that {message}
    - "(Message|Quick message) for {person}: {message}. Please pass it on."
    - "{person} (needs to|ought to) know that {message}. (Would|Can) you go and tell {them}?"
  check:
    - (scoot across and see|find out for me|go and look) (whether|if) {thing} is {state} and (let me know|report back|come and tell me)
    - (take a look at|check on) {thing} and tell me (whether|if) it's {state}
    - (have a look|check) whether {thing} is {either} and come back with the answer
    - Is {thing} {state}? (Pop over and|Have a proper) look, then (come and tell me|let me know).
    - I can't remember if {thing} is {either}. (Check|Have a look) and (report back|tell me).
    - Do you know if {thing} is {state} right now? Please go and check, and tell me.
  survey:
    - (have a look|look) (round|around) {place} and (tell me|report back) who and what you see there
    - (go and see|find out) (who and what's|who and what is) in {place} and (let me know|come back and tell me)
    - Who and what is in {place} at the moment? Go and look, then (fill me in|tell me).
  close:
    - (hurry over and|run and) (pull|push) {thing} (shut|closed)
    - (pop over|nip over) and (shut|close) {thing}
    - Someone's left {thing} open. (Shut|Close) it for me, (would you|please).
  open:
    - (pop over|nip over) and open (up |){thing}
    - get {thing} open and leave it that way
    - I'd like {thing} standing open. Can you see to it?
  secure:
    - check {thing}, (shut|close) it if it's open, and (either way|in any case) tell me how (it is|you left it)
    - If {thing} is open, (shut|close) it. (Either way|Whichever it is), come back and (tell me|let me know).
    - I'm worried {thing} was left open. If it was, close it, and then report back to me either way.
    - Go and look at {thing}. Close it if it's standing open, and let me know in either case.
  locate:
    - (find out|go and see) where {thing} {is} and (let me know|come and tell me|report back)
    - (track down|locate|look for) {thing} and tell me where you found {it}
    - Where {is} {thing}? (Have a look around|Go and look) and (let me know|come back and tell me).
    - I only need to know where {thing} {is}. Find {it} and report back to me.
  seek:
    - (see|check) (whether|if) there's {any} (anywhere|around) and tell me (where|what you find)
    - (look|search) (around |)for {any} and let me know (where, if anywhere|what you find)
    - Is there {any} (anywhere|around here)? Have a look and (tell me|let me know) where.
  bring_if_found:
    - (look|search) for {any}, and bring it to me if you find it, or tell me if you (can't|don't)
    - see if you can find {any}. If so, bring it to me; if not, (let me know|come and tell me)
    - There may be {any} somewhere. If you find it, bring it to me. Otherwise just tell me it's not here.
  ask_bring:
    - (ask|check with|find out from) {person} where {item} {is} and (then |)bring {it} to me
    - ask {person} where to find {item}, then (fetch|get) {it} for me
    - "{person} (should|might) know where {item} {is}. Ask {them}, then bring {it} to me."
    - I think {person} had {item} last. Ask {them} where {it} went, and bring {it} to me.
  ask_tell:
    - (ask|find out from) {person} where {other} is, then (go and|go over and) tell {other} that {message}
    - "{person} (will|should) know where {other} is. Ask, and then let {other} know that {message}."
  if_else:
    - (check|look at) {thing}, and if it's {state}, {then}; (otherwise|if not,) {otherwise}
    - (see|find out) whether {thing} is {state}. If (it is|so), {then}. If (it isn't|not), {otherwise}
    - If {thing} (is|turns out to be) {state}, {then}. If it's {other}, {otherwise}.
    - Is {thing} {state}? If so, {then}; (otherwise|if not,) {otherwise}.
  if_only:
    - (check|have a look at) {thing}, and (only |)if it's {state}, {then}
    - (see|find out) whether {thing} is {state}, and if (so|it is), {then}
    - Should {thing} be {state}, {then}. Otherwise there's nothing to do.
    - Take a look at {thing}. Unless it's {other}, {then}.
  swap_item:
    - (Actually|On second thoughts|Sorry), (forget|never mind) {old}. Bring me {new} instead.
    - "Change of plan: I need {new} brought to me, not {old}. The rest stays the same."
    - Don't bother with {old} after all. Fetch me {new} instead, please.
  swap_recipient:
    - (Actually|Hang on|On second thoughts), don't bring {item} to me. (Take|Give) {it} to {person} instead.
    - "Small change: {item} should go to {person}, not to me. Everything else as before."
  swap_listener:
    - (Sorry|Wait|My mistake), don't tell {old}. Tell {new} that {message} instead.
    - That message is for {new}, not {old}. Let {new} know that {message}, and do the rest as I said.
  cancel_message:
    - (No need|You don't need) to tell {person} anything after all. (Carry on with|Just do) the rest.
    - (Scrap|Skip|Drop) the message for {person}, I've just phoned. Everything else still stands.
  cancel_item:
    - I don't need {item} (any more|after all), so leave {it}. (Do|Finish) the rest, though.
    - (Forget about|Never mind) {item}. Just (finish|do) the other things.
  add:
    - "(One more thing|Oh, and another thing): (when|once) you've done all that, {then}."
    - (When|Once) you're (finished with|through) the rest, please {then}.

  # Frames for a first or only clause. Those that ask take no clause with a stop in it.
  opening:
    - "{clause}."
    - "{clause}(, please|, thanks|, if you would)."
    - (Please|Robot,|Right,|OK,|Hey,) {clause}.
    - (Could|Can|Would|Will) you (please |){clause}?
    - (I need|I'd like|I want) you to {clause}.
    - (When you get a moment|If you're free|Before I forget), {clause}.
    - (Do me a favour|Be a star) and {clause}.
    - (I'm tied up here|I can't leave my post|My knee is playing up|I'm on a call), so (please |){clause}.
    - (Morning!|Hi there.|Sorry to bother you.|Got a job for you.) (Could|Can) you {clause}?
    - "{clause}. (Thanks a lot|Much appreciated|I'd go myself, but I'm busy)."
  first:
    - "{clause}."
    - (First|First of all|To start with), {clause}.
    - (Please|I need you to) {clause}.
    - (Could|Can) you {clause}?
    - "(Some jobs for you|Here's the list). First, {clause}."
  next:
    - (Then|Next,|After that,|Afterwards,) {clause}.
    - (Then|Next,) please {clause}.
    - With that done, {clause}.
  last:
    - (Then|And then|After that,|And last,) {clause}.
    - (Once|When) (that's done|you've done that), {clause}.
  in_one_breath:
    - (First |Please |){clauses}, (then|and then|and after that) {clause}.
    - (Could|Can) you {clauses}, (and then|and after that) {clause}?
  any_order:
    - (Two things|A couple of jobs), in (any|either) order. {clauses}. (Also|And also), {clause}.
    - "{clauses}, and also {clause}. (The order doesn't matter|Whichever first, I don't mind)."

# Each message, with the words that must get through. a|b allows either.
messages:
  - [lunch is ready, [lunch, ready]]
  - [the taxi has arrived, [taxi]]
  - [the meeting has moved to three, [meeting, three|3]]
  - [I'll be ten minutes late, [ten|10, late]]
  - [the delivery is coming tomorrow, [delivery, tomorrow]]
  - [there's a phone call waiting, [call]]
  - [the inspector is on the way, [inspector]]
  - [we close early today, [early]]
  - [the fire drill starts at noon, [drill, noon]]
  - [the forms have been signed, [forms, signed]]
  - [it's about to rain, [rain]]
  - [the plumber can't come until Friday, [plumber, friday]]
  - [the tickets are booked, [tickets, booked]]
  - [Monday's shift is cancelled, [shift, cancelled|canceled]]
  - [the wifi is working again, [wifi]]
  - [I said thank you, [thank|thanks]]
  - [the photographer is here, [photographer]]
  - [everything went well, [went, well]]

figures:
  him: [elderly man, young man, tall man, bearded man, teenage boy]
  her: [elderly woman, young woman, tall woman, blonde woman, teenage girl]
wearing: [in, wearing]
garments: [jacket, hat, scarf, apron, sweater, shirt]
colours: [red, blue, green, yellow, white, black, purple]
objects: [umbrella, backpack, bottle, notebook, wallet, folder, mug, towel, handbag, camera]
opposites: [["on", "off"], [full, empty], [open, closed]]
# For a scene that has too few of its own.
spare_people: [alex, bruno, carmen, dana]
spare_items: [notepad, flashlight, tape_measure, water_bottle, envelope]
