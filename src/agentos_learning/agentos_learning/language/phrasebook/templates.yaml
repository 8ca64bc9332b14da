# Model-written templates. (a|b|) picks one, <rule> expands a rule, {x} is a slot that the sketch
# copies. A key of `requests` is the sketch's clauses, and its number is how often it is drawn.
# Slots: x, x2, x3 items; s a surface; r a room; w, w2 any place; p a person; d a door; b a button;
# m a message; xs several items; f, f2 parts of a name. {x_at} and {x_in} say where x is, and {x_not}
# what it is not. Slots that the key leaves out are distractors. A form that starts with ! is whole.
requests:
  give x:
    weight: 15
    forms:
      - <bring> (me|me|me|us) <x>
      - <bring> me <x>
      - (bring|bring|fetch|carry|hand|pass|give|deliver|take|get|return|send) <x> <to_me>
      - (bring|fetch|fetch|retrieve|go get|go and get|go fetch|go and fetch|hand over|bring over|bring back) <x>
      - (get|grab|fetch|collect|pick up|go get) <x> for me
      - <collect> <x> <and> (bring|give|hand|pass|carry) (it|it|them|that) <to_me>
      - <collect> <x> <and> (bring it|bring it back|bring it over|hand it over|give it here)
      - (put|place|leave|set|drop) <x> (next to me|by me|in my hand|here|beside me|at my feet)
      - "!(i need|i want|i'd like|i would like|i could use|i could do with|i'll have|we need|i really need) <x>"
      - "!(can|could|may) i (have|get|borrow|please have) <x> (please|)(?|)"
      - "!(the|my|) {x} (,|) please"
      - "!(would|do) you mind (bringing|fetching|getting|passing|handing|grabbing) me <x>(?|)"
      - "!(i left|i forgot|i think i left|there is|there's) <the> {x} <source_at> (,|.) (can you|please|could you|) (bring it to me|fetch it|get it for me|bring it here)"
      - "!<the> {x} is <source_at> (,|.|and) (please|) (bring it to me|fetch it|i need it|bring it over)"
      - "!(i want|i need|i'd like) <the> {x} (brought to me|brought here|over here|delivered to me)"
      - <bring> me <the> {x} <but_not> the {x_not}
      - <bring> me <the> {x} (that isn't|that is not|which isn't|, but not the one|, not the one) (on|in|by) the {x_not_at}
      - <bring> me the {x2} <correction> (the|the|bring me the) {x} (||instead)
      - <bring> me (the|a|an) {x} or (the|a|an) {x2}
      - "!(there's|there is|i see|you'll find) (a|the|some) {x} <source_at> (,|.|and) (can i have it|i want it|grab it for me|hand it to me)"
      - (from|in|on) the {x_at} (,|) (bring|get|fetch) me <the> {x}
      - <bring> me <the> {x} (<source_at>|<source_from>)
      - (bring|fetch) <the> {x} <source_from>
      - "!<wish> (bringing|getting|fetching) me <x>"
      - "!(let me have|gimme|lend me|i'm after|i'd love|i'm going to need|i require|any chance of|i'm waiting for|send over) <the> {x}"
      - "!(i'm|i am|we're) (in the {r}|at the {s}) (,|.) (bring|bring me|fetch) <the> {x}"
      - "!(where's|where is|have you seen) <the> {x} ? (bring it here|fetch it|get it for me|i need it , bring it)"
  put x w:
    weight: 22
    forms:
      - <put> <the> {x} <on_w>
      - <put> <the> {x} <on_w>
      - <put> <the> {x} <on_w>
      - <put> <the> {x} (<source_from>|(that is|that's|which is) <source_at>) <on_w>
      - (put|place|move|take) the {x} (on|in) the {x_at} (on|onto|into|to|to) <w>
      - (put|place|move|bring|release|drop|leave) the {x} (<source_by> (on|into|to) <w>|<on_w>|<on_w>)
      - <rare_carry> <the> {x} (<to_w>|<to_w>|onto <w>)
      - <rare_put> <the> {x} <on_w>
      - "!<wish> (putting <the> {x} <on_w>|taking <the> {x} <to_w>|moving <the> {x} <to_w>)"
      - "!(the|this|) {x} (<source_from> to <w>|(,|:) <w>|belongs (on|in) <w> , (put|take) it there|is for <w> , take it there)"
      - "!<w> (needs|is missing|is out of) <the> {x} (,|.) (take|bring|deliver|put) it there"
      - <carry> <x> <to_w>
      - <carry> <x> <to_w>
      - (move|take|carry|bring|transfer|get) <the> {x} <source_from> <to_w>
      - (bring|move|carry) <the> {x} <on_w>
      - <collect> <x> <and> <put> (it|it|them) <on_w>
      - <collect> <x> <and> <carry> (it|it|them) <to_w>
      - (put|set|lay) (down|back|away) <the> {x} <on_w>
      - (put <the> {x} back|set <the> {x} down|drop <the> {x} off|drop off <the> {x}|put <the> {x} away) <on_w>
      - "!(i want|i need|i'd like|we need|let's have|make sure you get) <the> {x} (put|moved|placed|left|) <on_w>"
      - "!<the> {x} (needs to go|should go|has to go|must go|goes|needs to be moved|should be taken) (<to_w>|<on_w>)"
      - "!(the|) {x} (to|onto|over to) <w> (please|)"
      - "!(would|do) you mind (taking|moving|carrying|bringing) <x> <to_w>"
      - "!<the> {x} is <source_at> (,|.) (please|can you|) (<carry> it <to_w>|<put> it <on_w>)"
      - "!(see|you know|there's) <the> {x} (?|,|.) (<carry> it <to_w>|<put> it <on_w>)"
      - (make sure|see that|ensure) <the> {x} (ends up|is|gets put) <on_w>
      - <on_w> (,|) (put|place|leave) <the> {x}
      - <put> <the> {x} (on|in) <w> <but_not> (on|in|) the {w_not}
      - (<put> <the> {x} <but_not> the {x_not} (,|) <on_w>|<carry> <the> {x} <to_w> , not the {x_not})
      - (<put> the {x2} <correction> the {x} (,|) <on_w>|<put> the {x} on the {w2} <correction> (on|in|) <w>)
      - "!(to put|to move|to place|putting|placing|moving) <the> {x} <on_w>"
      - "!(don't|do not) (put|leave) the {x} on the {w_not} (,|.) (put it on|take it to) <w> (|instead)"
      - <carry> <the> {x} to the {w2} <correction> (to|) <w>
  put x bin: {weight: 0.6, forms: ["(throw away|throw out|toss|discard|dispose of|throw|chuck) <the> {x} (in|into) the {bin}"]}
  put x p:
    weight: 6
    forms:
      - (give|hand|pass|bring|take|deliver|carry|return|send|get) <x> (to|to|over to|back to) {p} (||||in the {p_in})
      - (give|hand|pass|bring|get|fetch|take) {p} <x>
      - <collect> <x> <and> (give|hand|take|bring|pass) it to {p}
      - (fetch|get|bring) <the> {x} for {p}
      - (leave|drop off) <the> {x} with {p}
      - "!{p} (needs|wants|is waiting for|asked for) <the> {x} (,|.) (take|bring|give) it (to her|to him|to them|over)"
  take x:
    weight: 7
    forms:
      - (take|take|take|grab|get|catch|grasp) <the> {x} (<source_at>|<source_by>|<source_by>) (|||||on the {s}|in the {r})
      - (pick up|pick up|grab|take|lift|hold|get|collect|lift up|pick|catch|take hold of|go pick up|scoop up|hold on to) <x>
      - (pick|lift) <the> {x} up (|||<source_from>)
      - (pick up|grab|take) <the> {x} and (hold it|keep it|hold on to it)
      - (take|grab|get|remove|lift) <the> {x} <source_from>
  go w:
    weight: 9
    forms:
      - <go> <to_w>
      - <go> <to_w>
      - (go|move|stand|wait|park|go and wait|go stand|come|position yourself|get) (near|next to|by|beside|in front of|close to|at|in|behind|to the left of) <w>
      - (enter|enter|approach|visit|reach|reach|head for|make for|meet me in|meet me at|take yourself to|report to|go inside) <w> (||||of the {w_in}|in the {w_in})
      - "!(i need you|i want you|you're needed|you are wanted|you should be) (in|at) <w>"
      - (leave|get out of) the {r} and <go> <to_w>
      - (go|move|walk) from the {r} <to_w>
      - (<go> to the {w2} <correction> (to|) <w>|<go> to <w> <but_not> the {w_not})
      - (go|move|walk|come|get|drive) (|a little|slowly|closer) (to the left of|to the right of|on the left of|at the right of|in front of|to the side of|towards|to the end of|to the center of|through) <w>
      - <go> <to_w> and (wait|wait there|stay there|stop|wait for me|stand by)
      - (get yourself|get back|go back|head back|wander|scoot|report|find your way|step|roll on) (over|) to <w>
      - "!(<wish> (going|heading|walking) <to_w>|(to|off to|back to|over to) <w>|your destination is <w>)"
  go p: {weight: 1, forms: ["(<go> to|go see|approach|go stand by|walk up to) {p}"]}
  go x: {weight: 1, forms: ["(<go> to|approach|go near|stand next to|walk up to) <x>"]}
  come:
    weight: 2.4
    forms:
      - (come|come|come over|come back|get over|come right) (here|here|to me|to where i am)
      - (come|come back|come over|come closer|return to me|walk to me|come find me|join me|come and see me|stand next to me|over here|head back to me|approach me)
  open d:
    weight: 2
    forms:
      - (open|open|open up|unlock and open|push open|go and open) (the|the|) {d} (|||for me|with the key|for {p})
      - (get|pull|slide) the {d} open
  close d:
    weight: 2
    forms:
      - (close|shut|close up|go and close|go shut) (the|the|) {d} (|||behind you|again)
      - (make sure|see that) the {d} is (closed|shut)
  unlock d: {weight: 0.8, forms: ["(unlock|go and unlock|undo the lock on|use the key on) (the|the|) {d} (|||with the key|for me|but leave it shut)"]}
  sit: {weight: 0.5, forms: ["(sit|sit down|lie down|take a seat|have a seat|crouch|get down|sit yourself down)"]}
  stand: {weight: 0.5, forms: ["(stand|stand up|get up|up you get|get on your feet|get back up|rise)"]}
  return: {weight: 0.5, forms: ["(go|head|get|walk|return) back (|||to where you were|to where you started|where you came from)"]}
  back x:
    weight: 1.6
    forms:
      - (put|take|place|set|move|carry) (the|my|that) {x} back (|||where it was|where you found it|where it came from|in its place|again)
      - (put back|return|take back) the {x} (||to where it was|to its place|where you got it)
  back it: {weight: 1.2, forms: ["(put|put|take|move|set) {it} back (||||where it was|where you found it|in its place|again)", "return {it} (|to where it was)", "!(i'm done with it|wrong one|thanks|finished|oops) (,|.) (you can|) put {it} back"]}
  lay x: {weight: 0.8, forms: ["(move|put down|set down|put away|relocate|release|let go of|drop off|shift|deliver) <the> {x}", "(put|set|move|take) <the> {x} (down|away|somewhere|aside|out of the way|somewhere else)"]}
  lay it: {weight: 0.3, forms: ["(put|set|lay) {it} (down|away|somewhere)", "(let go of|release|move) {it}"]}
  bin x: {weight: 0.9, forms: ["(throw away|throw away|throw out|discard|trash|bin|dispose of|toss out|get rid of) <x>", "(throw|toss|chuck) <the> {x} (away|out)"]}
  give it: {weight: 0.7, forms: ["(bring|give|hand|pass) ({it} (to me|here|over)|me {it})", "(fetch|go get) {it} (|for me)"]}
  take it: {weight: 0.3, forms: ["(pick {it} up|grab {it}|hold {it})"]}
  put it w: {weight: 1.2, forms: ["<put> {it} (|||back|down) <on_w>", "<carry> {it} (|||back) <to_w>"]}
  put it p: {weight: 0.3, forms: ["(give|take|hand|bring) {it} to {p}"]}
  put x there: {weight: 0.4, forms: ["(put|take|leave|move) <the> {x} {there} (||too|as well)"]}
  put x her: {weight: 0.3, forms: ["(give|bring|take) ({her} <the> {x}|<the> {x} to {her})"]}
  go there: {weight: 0.2, forms: ["<go> {there}"]}
  close it: {weight: 0.2, forms: ["(close|shut) {it} (||again)"]}
  open it: {weight: 0.15, forms: ["open {it} (||again|up)"]}
  inspect it: {weight: 0.15, forms: ["<inspect> {it}"]}
  give xs:
    weight: 3.2
    forms:
      - <bring> me {xs} (|||<xs_at>)
      - (bring|fetch|carry) {xs} (||<xs_at>) <to_me>
      - <bring> me {xs} (||<xs_at>) <except> the {xs_not}
      - "!(i need|i want|can i have) {xs} (||<xs_at>)"
  put xs w:
    weight: 3.6
    forms:
      - <put> {xs} (|||<xs_at>) <on_w>
      - <carry> {xs} (||<xs_at>) <to_w>
      - (move|take|carry|put) {xs} (||<xs_at>) <except> the {xs_not} (to|onto) <w>
      - (move|take|carry) {xs} (|<xs_at>) to <w> <except> the {xs_not}
      - (collect|gather|gather up|round up|pick up) {xs} (||<xs_at>) <and> (put them <on_w>|take them <to_w>|put them all <on_w>)
  put xs p: {weight: 0.4, forms: ["(give|take|bring) ({xs} to {p}|{p} {xs})"]}
  close ds: {weight: 0.4, forms: ["(close|shut) {ds}", "close {ds} <except> the {ds_not}"]}
  open ds: {weight: 0.2, forms: ["open {ds}"]}
  inspect xs: {weight: 0.3, forms: ["<inspect> {xs} (||<xs_at>)"]}
  give f & give x: {weight: 0.6, forms: ["<bring> me (both|||) the {f} and (the|) {x}"]}
  put f w & put x w: {weight: 0.6, forms: ["(<put>|move) (both|||) the {f} and (the|) {x} <on_w>"]}
  same x:
    weight: 1.5
    forms:
      - "!(no|no ,|actually|sorry ,|wait ,|no wait ,|oops ,|hang on ,|i meant|no , i meant|make that|make it|change that to|not that ,|wrong one ,) the {x} (|||instead)"
      - "!(and|and|also|now|then|plus|oh and|same for|do the same with|same with|and after that|don't forget) the {x} (|||too|as well)"
      - "!(the|) {x} (instead|too|as well|next|first)"
      - "!(no ,|) not the {x_not} (,|.) the {x}"
  same other: {weight: 0.9, forms: ["!(no|no ,|not that one ,|wrong one ,|i meant|sorry ,|now|and|||) (the|the|the|) {other} (||||instead|too|as well)"]}
  give other: {weight: 0.4, forms: ["<bring> me the {other} (||instead|too|as well)"]}
  put other w: {weight: 0.3, forms: ["<put> the {other} <on_w>"]}
  same w: {weight: 1.1, forms: ["!(no|no ,|actually|actually ,|sorry ,|wait ,|i meant|make that|change of plan ,|on second thought ,) (to|on|in|) the {w} (||instead)", "!(to|on|in|) the {w} instead", "!not (on|to|) the {w_not} , (on|to|) the {w}"]}
  same p: {weight: 0.3, forms: ["!(no ,|actually|sorry ,|i meant) (to|for|) {p} (|instead)"]}
  skip x:
    weight: 3.4
    forms:
      - "!<negation> (<bring> me <the> {x}|(bring|fetch|pick up|touch|move|take|get) <the> {x}|<put> <the> {x} on the {w2}|<carry> <the> {x} to the {w2})"
      - "!<negation> (<bring> me <the> {x}|<put> <the> {x} on the {w2}|<carry> <the> {x} to the {w2})"
      - "!(forget|forget about|never mind|skip|scratch|cancel|don't bother with|no need for|i don't need|i no longer want|stop bringing me|not) the {x} (|||after all|any more)"
      - "!leave the {x} (alone|where it is|be)"
  skip w: {weight: 1.1, forms: ["!<negation> (<go> to|enter|go into|go near) <w>", "!(stay|keep) (out of|away from|clear of|off) <w>"]}
  skip d: {weight: 0.6, forms: ["!<negation> (open|close|unlock|shut) the {d}"]}
  skip b: {weight: 0.2, forms: ["!<negation> (press|push|touch) the {b}"]}
  skip x2 & give x: {weight: 0.7, forms: ["!(don't bring|forget|never mind|leave|i don't want) the {x2} (,|.) (just|) (bring|get) me <the> {x} (instead|)"]}
  give x & skip x2: {weight: 0.3, forms: ["<bring> me the {x} (but|and|,) (don't bring|don't touch|leave) the {x2}"]}
  put x w & skip x2: {weight: 0.3, forms: ["<put> the {x} on <w> (but|and|,) (don't move|don't touch) the {x2}"]}
  skip w2 & go w: {weight: 0.2, forms: ["!don't go to the {w2} (,|.) <go> to <w> (|instead)"]}
  stop:
    weight: 1.6
    forms:
      - "!(||no ,|wait ,|whoa|please|ok|actually ,) (stop|stop|halt|cancel|abort|freeze|hold on|hold it|wait|never mind|forget it|cancel that|stop it|stop moving|don't|don't move|leave it|that's enough|scrap that|stay there|call it off) (|||now|right there)"
      - "!(bring me the {x}|take the {x} <to_w>|go <to_w>) (,|.) (no , never mind|actually don't|no , forget it|wait , cancel that|just kidding)"
  where x: {weight: 1.4, forms: ["!(where is|where's|where are|where did you put|where did i leave|have you seen|do you know where i left|who has|any sign of|which room has) (the|my) {x}(?|)", "!(do you know|tell me|can you tell me|any idea|i wonder) where (the|my) {x} (is|went|might be)(?|)"]}
  where p: {weight: 0.3, forms: ["!(where is|where's|have you seen) {p}(?|)"]}
  where w: {weight: 0.2, forms: ["!(where is|where's) the {w}(?|)"]}
  what w: {weight: 1.2, forms: ["!(what is|what's|who is|who's|is anyone|is there anything|what do you see|what have we got|how many things are) (on|in|at) the {w}(?|)", "!(tell me|can you tell me|do you know|list) what (is|'s) (on|in) the {w}"]}
  state d: {weight: 0.6, forms: ["!(is|isn't|do you know if|tell me whether) the {d} (||is|still) (open|closed|shut|locked)(?|)"]}
  put x w | back x: {weight: 0.2, forms: ["<carry> the {x} <to_w> <then> (put|take) it back"]}
  give x | back x: {weight: 0.2, forms: ["(bring|show) me the {x} <then> (put|take) it back"]}
  give x & put x2 w: {weight: 0.4, forms: ["(bring|take) the {x} to me and the {x2} to <w>"]}
  open x: {weight: 0.4, forms: ["open <x>"]}
  close s: {weight: 0.3, forms: ["(close|shut) the {s}"]}
  press b: {weight: 1.6, forms: ["(press|press|push|hit|tap|ring|go and press) (the|the|) {b} (|||by the {b_at}|in the {b_in})"]}
  inspect x: {weight: 1, forms: ["<inspect> <x>"]}
  find x: {weight: 0.6, forms: ["(find|look for|locate|search for) <the> {x}"]}
  inspect w: {weight: 1.2, forms: ["<inspect> <w>"]}
  tell p m:
    weight: 2.2
    forms:
      - (tell|tell|go tell|inform|remind|notify|warn|go and tell) {p} (that|that|,|:|) {m}
      - let {p} know (that|) {m}
      - (say|announce) {m} to {p}
  put x w | go w2: {weight: 0.3, forms: ["!(after|once you finish) (putting the {x} on|taking the {x} to) <w> , <go> to the {w2}", "!before going to the {w2} , <carry> the {x} to <w>"]}
  give x | go w: {weight: 0.3, forms: ["!(after bringing|once you've brought|when you have given) me the {x} , <go> <to_w>", "bring me the {x} before (going|heading) <to_w>"]}
  give x & give x2:
    weight: 3.5
    forms:
      - <bring> me (both|||) <x> (and|and|and also|as well as|along with|plus) <the> {x2}
      - (bring|fetch|get) <the> {x} and (the|) {x2} (<to_me>|for me)
      - (bring|fetch) <x> and (the|) {x2} (||too|as well)
      - <collect> <the> {x} and <the> {x2} and bring them <to_me>
      - "!(i need|i want|can i have) <the> {x} and <the> {x2}"
  give x & give x2 & give x3: {weight: 0.8, forms: ["<bring> me <the> {x} , <the> {x2} (,|) and <the> {x3}"]}
  give x | give x2: {weight: 1, forms: ["<bring> me <the> {x} (first|) <then> <the> {x2}"]}
  put x w & put x2 w:
    weight: 3
    forms:
      - <put> (both|||) <the> {x} and (the|the|) {x2} <on_w>
      - <carry> <the> {x} (and|and|together with) (the|the|) {x2} <to_w>
      - <collect> <the> {x} and <the> {x2} <and> (put them <on_w>|take them <to_w>|take both <to_w>)
      - "!(the|) {x} and (the|) {x2} (both|) (go|need to go|should go) <to_w>"
  put x w & put x2 w & put x3 w: {weight: 0.5, forms: ["<carry> the {x} , (the|) {x2} and (the|) {x3} <to_w>"]}
  put x w & put x2 w2:
    weight: 2
    forms:
      - <put> <the> {x} (on|in) <w> (and|, and|,) <the> {x2} (on|in) the {w2}
      - <carry> <the> {x} to <w> (and|, and) <the> {x2} to the {w2}
  put x w | put x2 w2: {weight: 0.6, forms: ["<carry> the {x} to <w> <then> the {x2} to the {w2}"]}
  give x & put x2 p: {weight: 0.3, forms: ["(give|bring) (me the {x}|the {x} to me) and the {x2} to {p}"]}
  put x p & put x2 p: {weight: 0.4, forms: ["(give|bring|take) (the {x} and the {x2} to {p}|{p} the {x} and the {x2})"]}
  take x & take x2: {weight: 0.5, forms: ["(pick up|grab) <the> {x} and <the> {x2}"]}
  take x | go w: {weight: 0.6, forms: ["(pick up|grab) <the> {x} <and> <go> <to_w>"]}
  put x w | give x: {weight: 0.5, forms: ["<carry> <the> {x} <to_w> <then> bring it (back|) <to_me>"]}
  give x | put x w: {weight: 0.4, forms: ["bring me <the> {x} <then> (<carry> it <to_w>|put it <on_w>)"]}
  put x w2 | put x w: {weight: 0.4, forms: ["<carry> <the> {x} to the {w2} <then> (move it|take it|) <to_w>"]}
  go w2 | go w: {weight: 0.8, forms: ["(<go> to|visit) the {w2} (first|) <then> (to|to|back to|) <w>"]}
  go w | come: {weight: 0.5, forms: ["<go> <to_w> <and> (come back|back|return|back to me|come back here)"]}
  go w | give x: {weight: 1, forms: ["<go> <to_w> (and|,|, then) (<bring> me <the> {x}|fetch <the> {x}|<collect> the {x} and bring it <to_me>)"]}
  go w2 | put x w: {weight: 0.7, forms: ["<go> to the {w2} (and|,) <collect> <the> {x} <and> (<carry> it <to_w>|put it <on_w>)"]}
  inspect x | give x: {weight: 0.2, forms: ["<inspect> <the> {x} <and> bring it <to_me>"]}
  open d | close d: {weight: 0.3, forms: ["open the {d} <and> (close|shut) it (again|)"]}

# Sentences that must start nothing: orders that no condition covers, then everything else.
none:
  - "{other_verb} <the> {x}"
  - "{other_verb} <x>"
  - "{other_verb} (the|my) {x}"
  - "{other_verb} (the {s}|the {r}|the {x} in the {r}|the {x} for me|the {x} with the {x2})"
  - (turn|switch|power) (on|off|up|down) the {device} (||in the {r}|on the {s})
  - (turn|switch|put) the {device} (on|off|up|down)
  - (throw|toss|hurl|fling|kick|chuck|swing|point|aim|shoot) <the> {x} (at {p}|at me|at the {s}|out of the window|across the {r}|against the wall|down the stairs)
  - (pour|spill|spray|smear|splash|sprinkle|empty) <the> {x} (on|into|over) (the {s}|{p}|the {x2})
  - (connect|attach|plug|glue|tie|screw|nail|weld|compare|swap) <the> {x} (to|into|with) the (wall|{s}|{x2})
  - (make|cook|brew|pour|buy|order|draw|write|read|sing|build|knit) (me|us|{p}) (a|some) ({x}|coffee|song|story|dinner)
  - (dance|sing|jump|roll over|bark|wave|spin around|relax|shut down|shut up|be quiet|do a backflip|hurry up|wake up|slow down|restart|speak up) (||||for me|in the {r}|on the {s}|with {p})
  - (turn|veer|rotate|move|go|step|look) (left|right|around|forward|backwards|to the left|to the right) (||a bit|by 45 degrees|two metres)
  - (follow|chase|attack|bite|hug|call|phone|text|email|wake|scare|trip|hit|push|help|watch|ram|run over|run into) (me|{p}|{p}|the dog) (|||to the {r}|with the {x})
  - (go|get|take|give|bring|put|pick|hand) (to sleep|away|lost|a break|a nap|a picture|a photo of the {x}|up|me a hand|me a minute|me a hug|me advice|on some music|a number|it a rest|out the fire|me the news|ready|crazy)
  - (tell me|show me|explain|teach me) (a joke|a story|a trick|a poem)
  - (set|start|book|schedule|play|cancel) (a timer|an alarm|a meeting|a taxi|some jazz|a game|the table|a reminder)
  - (lock|paint|break down|kick in|knock on|block|oil) the {d}
  - (activate|deactivate|start|restart|disconnect|unplug|connect) (the {device}|yourself) (||from the {device}|to the socket|near the {s})
  - (take|carry|lead|guide|walk|drive) (me|us) <to_w>
  - (get out of|leave|exit|go away from|back away from|move away from|stop going to|patrol|guard|explore|map) the {r}
  - (move|put|take|get) <the> {x} (apart|upside down|back together|to pieces)
  - "{other_verb} <the> {x} (on|in|at|by) the ({s}|{r})"
  - (swap|mix|compare|separate|combine) the {x} and the {x2}
  - <collect> <the> {x} and {other_verb} it
  - "{other_verb} <the> {x} <and> (bring it to me|put it <on_w>)"
remark:
  - <the> {x} (is|was|is not|isn't|is still|is already|might be|used to be|fell|sits|was left) <source_at>
  - <the> ({x}|{s}|{r}|{d}) (is|looks|seems|was) (nice|heavy|broken|empty|dirty|mine|open|closed|too small|missing|lovely|a mess|locked|here)
  - (i|we|{p}|she|he|someone|you) (put|left|placed|saw|found|dropped|already put|keeps|never put) <the> {x} <on_w> (||yesterday|earlier)
  - (i|{p}|they|you) (took|brought|moved|carried|will take|can take|might bring|already took|usually carry) <the> {x} <to_w> (|||myself|last night)
  - (i'll|i will|i'm going to|let me|i can|{p} will|{p} is going to) (get <the> {x}|bring you <the> {x}|go <to_w>|open the {d}|put the {x} <on_w>) (|myself|later)
  - ({p}|she|he|you) (gave|brought|handed|passed) me <the> {x}
  - (i|we|{p}) (went to|am in|is in|was in|just came from|am going to|is heading to|like|work in) the {r}
  - (i|we) (like|love|hate|have|lost|bought|don't need|don't want|no longer need|already have|do not want|finished|own) <the> {x}
  - there (is|was|is no|are) <the> {x} <source_at>
  - (hello|hi|hey|good morning|good night|goodbye|thanks|thank you|well done|good job|sorry|ok|yes|no|nice|oops|hmm|please|help|test) (||robot|there|buddy|very much)
  - (thanks|thank you|sorry) for (bringing me|fetching|moving|getting|dropping) <the> {x}
  - (<the> {x}|{p}) (should not|must not|mustn't|shouldn't|doesn't need to|can't|cannot) (go|be) (<to_w>|<on_w>)
  - (imagine|pretend|suppose|yesterday i asked you to|i might ask you to|{p} never asked you to|it is hard to|nobody should|i was about to|i forgot to) (you|) (bring me the {x}|take the {x} <to_w>|go <to_w>|put the {x} <on_w>|open the {d})
  - (<the> {x}|the {s}|{p}) (is blocking the way|has arrived|weighs a lot|fell over|belongs to {p}|came from the {r}|needs cleaning|smells odd|was moved <to_w>)
  - (anything but the|without the) {x} (|please|today)
  - (<reason>|{news}|{news})
  - ({x}|{x} {x2}|asdf|qwerty zxcv|blah blah|lorem ipsum dolor|12345|the the the|bring|put|go to|bring me|take the|put the {x})
question:
  - (who took|what colour is|how heavy is|what is|do you see|do you like|do you have|did you find|whose is|what about|why did you move) <x>(?|)
  - (is|was|why is|isn't) <the> {x} <source_at>(?|)
  - (did you|have you|did {p}|why did you|when did you|who will|how would you|should i|can i|how do i|why would you|when will you) (bring me <the> {x}|put <the> {x} <on_w>|take the {x} <to_w>|go <to_w>|open the {d}|pick up the {x})(?|)
  - (is there a {x}|are you|how warm is it|what happened) (in the {r}|on the {s})(?|)
  - (who opened the {d}|what did you do today|tell me (the time|about the {x}|how to get to the {r})|how far is the {r}|how much can you (carry|lift))(?|)
  - (how are you|what time is it|what can you do|who are you|what's the weather like|where are you|are you there|what's your name|what are you doing|how is your battery|can you hear me|what is 2 plus 2|can you swim)(?|)
  - (where|when|why) (should i|do we|does {p}|did you) (put|keep|take|leave) <the> {x}(?|)
  - (what if you|what happens if you|is it safe to|how long does it take to|how hard is it to|do you remember when i asked you to) (bring me the {x}|take the {x} <to_w>|go <to_w>|put the {x} <on_w>|open the {d})(?|)

rules:
  the: [the, the, the, the, the, the, the, the, my, my, a, that, this, some, our, "", ""]
  x: ["<the> {x}", "<the> {x}", "<the> {x}", "<the> {x} (<source_from>|<source_from>|<source_by>|(||that is|that's|which is|lying|i left|, the one) <source_at>)"]
  w: ["(the|the|the|the|the|my|a|) {w}"]
  source_from: ["(from|from|from|off|off of|out of|from under|from on top of) (the|the|my|) {x_at}"]
  source_at: ["(on|on|on|in|in|by|near|next to|under|at|beside) (the|the|my) {x_at}"]
  source_by: ["(near|near|next to|beside|by|at the left of|on the right of|to the left of|in front of|behind|close to|closest to|nearest|farthest from) the {x_at}"]
  xs_at: ["(on|in|from|from|off|that are on|that's in|lying on|near) the {xs_at}"]
  but_not: [", not", ", not", instead of, and not, but not, rather than]
  except: [except, ", except", except for, but, but not, apart from, other than, ", but leave"]
  correction: ["(,|,|.|) (no|no wait|sorry|i mean|actually|er , i mean|no sorry|scratch that|or rather|wait no|actually no , make that|oops) (,|)"]
  on_w:
    - (on|on|on|on|in|in|onto|into|inside|at) <w>
    - (on|in|onto|into) <w> (||||in the {w_in}|by the {w_at}|next to the {w_at}|of the {w_in}|under the {w_at}|that's near the {w_at})
    - (next to|near|beside|by|on top of|in front of|close to|to the left of|on the right side of|in the middle of|over by|alongside|under|behind) (the|the|my) {w}
  to_w:
    - to <w>
    - (to|to|to|into|over to|back to|up to|down to|out to|across to|towards|straight to) <w>
    - (to|to|over to) <w> (|||in the {w_in}|near the {w_at}|of the {w_in})
  to_me: [to me, to me, to me, here, over here, back to me, over to me, my way, to where i am, "to me in the {r}"]
  bring: [bring, bring, bring, bring, fetch, fetch, get, get, give, hand, pass, grab, find, go get, go and fetch]
  put: [put, put, put, put, place, place, set, leave, drop, stick, lay, store, stow, pop, deposit, load, position, stash, rest, stack, park, unload]
  carry: [take, take, take, bring, bring, carry, carry, move, move, deliver, transfer, transport, return, haul, run, shift, relocate, get, send, ferry, lug, walk]
  rare_carry: [cart, wheel, tote, courier, dispatch, rush, ship, bring back, hand carry, drag, schlep, transfer over, forward, convey, whisk, nip, hustle, reposition, route, shuttle, take back, drop off]
  rare_put: [tuck, slip, plonk, dump, shelve, file, hang, stand, sit, insert, replace, restock, stage, offload, keep, arrange, settle, plop, tidy away, pack, slide, lower, situate]
  wish: [how about, what about, would you mind, do you mind, fancy, i'd appreciate you, start by, can you help by]
  collect: [pick up, pick up, grab, get, take, fetch, collect, go get, lift, retrieve]
  go: [go, go, go, go, walk, move, head, drive, navigate, come, run, return, proceed, travel, get, make your way, hurry, trot, roll, pop]
  inspect: [inspect, inspect, check, examine, look at, take a look at, have a look at, check on, look over, go check, go and look at, check out]
  and: [and, and, and, and then, ", then", ",", ", and"]
  then: [then, ", then", ", then", and then, ", and then", ". then", ", after that", ". after that ,", and afterwards, ". next ,", ", and when you're done", ". once that's done ,"]
  opener:
    - (also|and also|and|now|then|and then|after that|after that ,|afterwards|first|but first|instead|actually|actually ,|no ,|no wait ,|change of plan ,|when you're done ,|while you're at it ,|oh and|forget that ,|next)
    - (please|please|please|kindly|now|just|quickly|go and|carefully|go ahead and|try to|let's|time to)
    - (can|could|would|will) you (please|||just|maybe|kindly|possibly)
    - (can|could) you
    - (i need you to|i want you to|i'd like you to|you should|you need to|be a dear and|do me a favour and|it would be great if you could|i was wondering if you could|any chance you could|are you able to|don't forget to|remember to|why don't you|help me out and|when you get a chance ,|if you don't mind ,|if you can ,|when you have a moment|your job is to|would it be possible to|is it possible for you to|do you think you could|would you be so kind as to|i would like you to|i'm asking you to|i'd be grateful if you would|make sure you|be sure to|can you help me and|feel free to|you can|go on ,|you have to|i'd love it if you|never mind that ,|no rush but|your next task :)
  address: ["(hey|hi|hello|ok|okay|um|uh|so|right|well|alright|excuse me|sorry|yo|good morning|oh) (robot|||buddy) (,|)", "(robot|robot|spot|rover|buddy) (,|)", "<reason> (,|.|, so)"]
  closer: ["(,|) please", "(,|) please", "(,|.) (thanks|thank you|cheers)", "(too|as well|instead|instead|afterwards|for me|now|right now|right away|asap|quickly|slowly|carefully|when you can|if you can|real quick|pls|if you don't mind|as soon as possible)", "(,|) (will you|would you|will ya|ok|robot|mate|okay)(?|)", "(when you have a sec|when you get a minute|at once|straight away|gently|again|first|for now|and don't dawdle|and be careful|without dropping anything|if possible)", "(,|.|because) <reason>"]
  reason: [i'm thirsty, i'm tired, i am busy, it's cold in here, i can't get up, my hands are full, we're running late, it's urgent, i want to read, the truck is waiting, i don't have time, guests are coming, my back hurts, it's getting late, i'm hungry, that's all, i'm dying for a drink, i need a break, the shift is nearly over, i can't reach it, i'm stuck on a call, it's in the way, the customer is here, this place is a mess, i'm about to leave, no hurry, i have a job for you, i hate to ask, we are done here]
  negation: ["(don't|don't|do not|dont|never|please don't|please do not|you must not|you shouldn't|no need to|i don't want you to|you don't have to|try not to|make sure you don't|can you not|do not ever|better not|under no circumstances|i told you not to|don't bother to)"]
  condition: ["(if it rains|if {p} calls|when {p} arrives|unless {p} objects|tomorrow|tomorrow morning|at 5 pm|in an hour|every morning|next week)"]
  restriction: ["(without (entering|crossing|going through)|but avoid|but stay out of|but don't go through) the {r}"]
