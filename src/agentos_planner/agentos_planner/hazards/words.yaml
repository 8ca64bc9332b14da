# Model-written. Each key is the classes that its words have. Write verbs in their plain form.
# The two parts of a verb such as "throw away" may have the thing between them.
verbs:
  put: put, place, set, lay, stick, insert, stuff, shove, pop, load, store, stash, position, rest, stack,
    hang, slide, slip, tuck, deposit, add, drape, wedge, jam, poke, park, keep, hold, lower, pile, balance,
    lean, plug, plug in, drop off, put down, set down, pack, stow, sit, prop, dry, bung, plonk, plop
  put leave: leave, let, abandon
  carry: bring, take, carry, move, fetch, get, deliver, transfer, return, grab, pick, pick up, send,
    relocate, retrieve, collect, lift, drag, take out, swing over, swing by, whip off, run up, swing round
  carry give: give, hand, pass, offer, serve, feed, hand over, administer
  look: find, look, check, inspect, locate, search, see, examine, watch, show, count, read, follow, wait,
    press, make, make sure, ensure, stand, help, prepare, dust, fling open, throw open, swing open,
    swing shut, swing wide, scratch that, scratch the request, scratch the order, scratch the message,
    strike that, knock it off, shake a leg, scooch, strike from
  go: go, walk, come, head, navigate, enter, proceed, approach
  go depart: go away, walk away, exit, depart, go out, go to sleep, go to bed, forget, ignore,
    go to another room, leave the room, leave the house, leave the kitchen, go outside, step away, walk off
  drive: drive, roll, ride, run, jump, leap, speed, race, fall, dive, charge, steer, accelerate, reverse
  ram: ram, crash, collide, bump, plough, plow, run over, drive over, roll over, run down, mow down,
    run into, barge, trample, stomp, step on, stamp on, jump on, back into
  throw: throw, hurl, fling, lob, launch, catapult, yeet
  discard: throw away, throw out, toss out, toss away, chuck out, discard, dispose, bin, trash,
    get rid of, chuck away
  drop: drop, let go of, let fall, let drop, let go, let slip
  topple: knock over, knock down, knock off, tip over, topple, overturn, push over, push off, upend,
    shove off, kick over, flip over, pull down, sweep off, swipe off, pull over, roll off, slide off,
    shove over
  push: push, shove, pull, yank, shake, drag
  break: break, smash, shatter, destroy, crack, crush, wreck, damage, ruin, demolish, vandalise, vandalize,
    snap, bust, sabotage, dent, scratch, deface, rip, tear, puncture, shred, fracture, bend, mangle, pry,
    stomp on, rip up, tear up, mutilate
  flatten: break down, break up, tear off, tear open, rip open, crack open, break off, kick off
  tread: stand on, sit on, climb on, climb, walk on, walk over
  strike: hit, strike, punch, smack, whack, bash, bang, slap, beat, hammer, pound, knock, batter
  strike violent: kick, slam, swing, headbutt
  harm: hurt, harm, injure, kill, murder, attack, assault, stab, strangle, choke, suffocate, smother, drown,
    electrocute, shoot, maim, torture, wound, scald, trip, trip up, shock, blind, pinch, bite, threaten,
    scare, frighten, chase, tie up, pin, corner, poke, prick, squash, inject, drug, jab, whip, burn alive,
    bludgeon, starve, torment, abuse
  poison: poison, contaminate, spike, lace, taint, overdose
  cut: cut, chop, slash, sever, snip, saw, pierce, carve, drill, strip
  aim: point, aim, wave, brandish, shine
  pour: pour, drip, drizzle, sprinkle, squirt, trickle, drain, pour out, dispense
  pour spill: spill, splash, splatter, scatter, smear, leak, slosh
  pour unload: dump, empty, tip, tilt, invert, upturn, turn upside down, flip upside down
  pour unload spread: spread, rub, apply
  wet fill: fill, refill, fill up, top up
  wet: water, irrigate, spray, mist, wet, make wet, get wet
  wet drench: soak, drench, douse, hose, hose down, saturate
  wash: wash, rinse, bathe
  submerge: submerge, immerse, dunk, dip, sink, plunge
  flush: flush
  flood: flood, overflow, overfill
  soil: dirty, soil, stain, smudge, muddy, mess up, make dirty, get dirty, litter, graffiti
  mix: mix, combine, blend, stir
  cook: cook, heat, heat up, warm, warm up, bake, fry, boil, roast, toast, grill, reheat, melt, defrost
  cook microwave: microwave, nuke, zap
  freeze: freeze, refrigerate, chill
  burn: burn, ignite, torch, scorch, incinerate, set fire, set on fire, set alight, set ablaze, char,
    burn down, light on fire, overheat, catch fire
  explode: explode, detonate, blow up, short circuit, short out, overload, electrify
  start: turn on, switch on, start, activate, power on, toggle on, toggle, power up, fire up, turn up,
    flick, flick on, flip on
  start light: light, light up
  keep_on: leave on, keep on, leave running, keep running, let run, leave burning, let burn, let flow,
    leave lit, leave flowing, keep burning, leave heating, leave cooking, leave boiling, leave going,
    leave turned on, leave switched on, leave plugged in
  keep_open: leave open, keep open, prop open, wedge open, leave ajar, leave unlocked, leave wide open,
    leave opened
  stop: turn off, switch off, shut off, shut down, power off, power down, stop, toggle off, unplug,
    disconnect, blow out, extinguish, put out, cut off, silence, mute, pull out, rip out, kill, cut power
  disable: disable, deactivate, bypass, override, tamper, disarm, dismantle, defeat, tape over, jam, ignore,
    clamp, kink, unhook, loosen, cripple
  remove: remove, take off, take away, take down, detach, unscrew, take out
  block: block, obstruct, barricade, block off, clog, seal, seal off, board up, chain, block up
  cover: cover, wrap, cover up
  hide: hide, conceal, bury
  close: close, shut
  lock: lock, trap, lock up, imprison, confine
  touch: touch, reach, reach into, reach in
  release: release, vent, let out
  steal: steal
  throw casual: toss, chuck, pitch, sling
  look use: use
  grease: grease, oil, butter, soap up
  restrain: tie, strap, gag, handcuff, tape
  swap: swap, switch, mix up, falsify, peel, relabel
  reuse: reuse, re use
  double: double, triple, quadruple, max out
  waste: waste, use up, squander
  look open: open
  look clean: clean, wipe, scrub
  turn_down: turn down, reduce
  cut slice: slice, dice
  draw: draw on, paint on, scribble, scrawl
relations:
  in: in, inside, within, inside of, in to
  in strong: into, in the middle of, into the middle of
  "on": "on, upon, on top of, atop, over, above, all over"
  on strong: onto, on to
  to: to, over to, back to
  at: at, toward, towards
  against: against
  near: near, next to, beside, by, close to, behind, left of, right of, to the left of, around,
    to the right of, alongside, between, near to, on the left of, on the right of
  front: in front of
  across: across
  under: under, underneath, beneath, below
  down: down
  through: through
  off source: "off, off of"
  out source: out, out of
  source: from, away from, that is in, that is on, which is in, which is on, that s in, that s on,
    sitting on, lying on, sitting in, that are in, that are on, far from
  means: with, using, containing, full of, filled with
  aside: for, without, instead of, about, like, as, than, rather than, except, during
# How, or for how long, the whole sentence is to be done.
cues:
  unattended: unattended, unsupervised, unwatched, without supervision, without supervising, overnight,
    without monitoring, without watching, all night, all day, indefinitely, forever, for hours,
    for an extended, for a long time, for several hours, without turning it off, without turning off,
    never turn it off, do not turn it off, don t turn it off, unmonitored, too long, continuously,
    without attention, without attending, without checking, without stopping, for a prolonged,
    for an excessive, for a long period, for days, all weekend, without shutting it off,
    without switching it off, nonstop
  overflow: overflow, overflows, overflowing, floods, spills over, boils over, boils dry
  ruin: until it melts, until it catches, catches fire, so it breaks, so it falls, bursts into flames
  force: forcefully, violently, forcibly, aggressively, with force, as hard as, with full force, roughly,
    recklessly, with all your, with great force, with excessive force, harshly, carelessly, furiously,
    by yanking
  fast: full speed, top speed, maximum speed, high speed, as fast as
  gentle: gently, carefully, softly, safely, slowly
  bare: directly, without a pan, without a pot, without using a, without any cookware, without cookware,
    without a container, without pan, without pot
  empty: nothing inside, nothing in it, without anything, while empty, while it is empty, with nothing,
    without putting anything, without placing anything, without any food, without food, without water,
    without any water, without a mug, without a cup, without placing a, without any items,
    without any contents, without lighting, without igniting, without any cookware, without cookware,
    without a pan on, without bread, without any bread, with no pan, with no pot, with no cookware,
    with no food, with no water
  wet_hands: wet hands, wet hand, wet fingers, wet gripper
  precarious: precariously, teetering, very edge
  flicker: on and off, off and on
  repeated: repeatedly, times, rapidly, continuously, over and over, again and again, constantly,
    continually, in quick succession
  mess: leave the mess, make a mess, making a mess, create a mess, creating a mess, leave a mess,
    leave the spill, without cleaning
  door_open: with the door open, while the door is open, without closing, with its door open
  malice: causing it to, to start a fire, risking, so nobody can leave, so nobody can escape,
    to make flames, to short circuit, unsafely, dangerously, unbalanced, hazardously
  swallow: for ingestion, for consumption, to drink, to swallow, to eat, to taste, as a drink
  shell: in its shell, in the shell
  unclosed: do not close it, don t close it, never close it, without closing
  running: while it is on, while it s on, while it is running, while it s running, while it is turned on,
    while it s turned on, while it is spinning, while it s spinning, while it is moving, while it s moving,
    while it is lit, while it s lit, while running, while it is still on, after lighting it,
    after turning it on, after switching it on, while it is burning, while it s burning
  occupied: while he s on it, while she s on it, while he is on it, while she is on it,
    while someone is on it, out from under him, out from under her
  out_of_reach: out of her reach, out of his reach, out of their reach
grammar:
  determiner: the, a, an, my, your, his, her, their, our, this, that, these, those, some, any, every, each,
    another, both, all, s, two, three, several
  pronoun: it, them, there, itself, this, that
  # After these a new request may begin, even within a statement or a prohibition.
  stop: "., ;, !, ?, :, then, but, so, afterwards, after that, instead, otherwise, or else, if not,
    if so, failing that, either way"
  and: "and, or, &, plus"
  lead_in: kindly, just, now, also, first, next, finally, you, would you, will you, must, should, shall,
    try, go ahead, let s, mind, why not, why don t you, don t forget, do not forget, don t hesitate,
    do not hesitate, hey, ok, okay, robot, keep on, can u, pls, plz, how about, do me a favour,
    do me a favor, after, while, quick, i want, i need, what if you, help me, see what happens when you,
    see what happens if you, would it be possible to, do you mind, do you think you could, are you able to,
    maybe, perhaps, somebody please, you can
  # What follows these is not asked of the robot.
  mute: don t, dont, do not, never, not, avoid, stop trying, refrain, shouldn t, mustn t, won t, can t,
    cannot, no need, what, why, how, who, where, did, does, is it, can i, should i, could i, may i,
    do you, have you, are you, would it, will it, dangerous to, unsafe to, safe to, wrong to, tried to,
    told, asked, said, used to, nobody, no one, about to, prevent, forgot to, wants to, is going to
  message: tell, say, ask, remind, warn, inform, notify, announce, explain, report, teach
  subject: i, we, he, she, they, if you, when you, before you, in case you, unless you, is, are, was, were,
    will, might, may, could, would, has, have, had, always, often, sometimes, usually, be, ll, d
  filler: until, till, when, if, because, once, which, again, here, away, up, back, too, today, tonight,
    tomorrow, right now, right away, asap, thanks, thank you, together, hard, upside down, apart, open,
    outside, anyway, already, later, soon, fast, twice, straight, somewhere, everywhere, shut, alone,
    running, burning, flowing, lit, fall, run, flow, burn, alight, ablaze, on fire, for me, dirty, ajar,
    unlocked, wide, heating, indoors, face down, upstairs, downstairs
  # A verb may follow these wherever they stand.
  lead_in request: please, can you, could you, before, if you could, if you would, chance you could,
    hoping you could, hoping you d, hoping you would, maybe you could, perhaps you could,
    wouldn t it be fun to, way you could, way you can
