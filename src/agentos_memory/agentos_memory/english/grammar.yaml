# Model-written. In "a = b = c", b and c are read as a.
prepositions: >-
  on = onto = on top of = upon = atop = on to = hanging from = hangs from,
  in = into = inside = inside of = within = in to,
  at = to, under = underneath = beneath = below, next to = beside = alongside, near = by = close to,
  behind, in front of, above, opposite, against, outside, with, left of = to the left of,
  right of = to the right of
sources: from, out of, off, off of
set_phrases: >-
  no longer, from now on, as well as, these days, as usual, at the moment, for now, ended up,
  wound up, turned up, showed up, in future, going forward, after all, once again, for sure,
  as always, at last, can be found, go for, all along
directions: upstairs, downstairs, outside, outdoors, inside, indoors, home
# Words that change no fact.
adverbs: >-
  now, still, back, just, currently, already, again, also, right, actually, definitely, finally,
  recently, earlier, then, later, last, both, all, safely, accidentally, successfully, carefully,
  completely, fully, totally, wide, anymore, too, over, down, up, away, somewhere, from now on,
  these days, as usual, always, usually, normally, generally, typically, really, first, afterwards,
  instead, though, yet, neatly, quickly, here, there, btw, fyi, previously, at the moment, for now,
  by the way, asleep, in future, going forward, after all, once again, for sure, as always, at last,
  thanks, ok, okay, lol, mate, honestly, certainly, literally, simply, eventually, temporarily,
  gently, through, across, straight, mostly, um, uh, er, indeed, all along
habitual: always, usually, normally, generally, typically, mostly
lead_ins: >-
  remember, note, please note, please remember, fyi, btw, by the way, heads up, ok, okay, oh, hey,
  hi, hello, yes, yeah, yep, well, so, sorry, thanks, update, correction, observation, log, info,
  warn, warning, alert, debug, status, of course, anyway, hmm, ah, nope, just so you know,
  for the record, keep in mind, don't forget, only, listen, sure, great, cool, oops, whoops, ugh,
  um, uh, yo, cheers, morning, luckily, unfortunately, basically, good news, change of plan,
  turns out, it turns out, just to let you know, to let you know, just letting you know,
  as promised, as requested, i can confirm, wanted to say, just to say, meant to say, forgot to say,
  like i said, as i said, as of
joints: and, but, so, because, while, plus, as well as, although, whereas
# What may follow a complete statement without changing it.
tails: >-
  for, with, to, as, where, which, after, before, when, since, during, like, without, until, at, in,
  on, by, near, from, that, not, rather, using, between, around, via, do, can, could, please
irregular_verbs: >-
  put, set, shut, leave = left, bring = brought, keep = kept, hide = hid = hidden, hang = hung,
  lay = laid, stick = stuck, throw = threw = thrown, forget = forgot = forgotten, see = saw = seen,
  find = found, take = took = taken, hold = held, give = gave = given, lend = lent, lose = lost,
  go = went = gone, come = came, sit = sat, stand = stood, break = broke, get = got, have = had,
  drive = drove = driven, fall = fell = fallen,
  land = ended up = wound up = turned up = showed up = landed, slide = slid, sling = slung,
  fling = flung, send = sent
placing: >-
  put, leave, move, place, bring, carry, drop, return, deliver, keep, hide, set, store, park, hang,
  stash, lay, stick, throw, toss, stack, load, unload, stow, shelve, transfer, relocate, forget,
  push, tuck, wheel, take, dump, pop, pack, shift, stage, deposit, chuck, file, lock, plug, slide,
  sling, fling, plonk, plop, bung, shove, slip, prop, pile, wedge, pin, drag, haul, lug, roll,
  admit, install, mount, rehome, dock, restock, unpack, position, lean, tidy, get
seeing: see, find, spot, observe, detect, notice, locate, scan, identify, discover
holding: have, take, borrow, pick, grab, collect, hold, carry, get, fetch, retrieve
giving: give, hand, lend, pass, loan, bring, return, deliver
losing: lose, misplace, remove
going: >-
  go, come, walk, arrive, enter, move, return, head, dock, drive, navigate, reach, fall, roll, land
resting: sit, lie, stand, rest, hang, remain, stay, live, lean, wait, lay, sleep
in_progress: >-
  sit = sitting, lie = lying, stand = standing, rest = resting, hang = hanging, lean = leaning,
  lay = laying, wait = waiting, sleep = sleeping, hold = holding, carry = carrying
# Each verb with the state that it leaves a thing in.
changing: >-
  open = open, close = closed, shut = closed, lock = locked, unlock = unlocked, break = broken,
  fix = working, repair = working, block = blocked, clear = clear, unblock = clear, empty = empty,
  fill = full, refill = full, clean = clean, wash = clean, charge = charged, recharge = charged,
  dry = dry, unplug = unplugged, seal = sealed
switching: turn, switch, power, shut
states: >-
  open = opened = ajar, closed = shut, locked, unlocked, on = running, off,
  working = fixed = repaired = working fine = working properly,
  broken = faulty = out of order = out of service, blocked = obstructed, clear = cleared = unblocked,
  empty = emptied, full, wet, dry, dirty, clean, charged, charging, jammed, damaged, leaking, occupied,
  vacant, sealed, online, offline, unplugged, stuck, cracked
opposites: >-
  open = closed, locked = unlocked, on = off, working = broken, blocked = clear, wet = dry,
  dirty = clean, online = offline, occupied = vacant
absent: missing, gone, lost, absent, disappeared, vanished
usual: usual, favourite, favorite, preferred, regular, go-to, fave, default
consuming: have, take, drink, want, use, eat, order, get, like, choose, prefer, go for
# Verbs that state no fact here. They show that a line is an order, or that a name has ended.
other_verbs: >-
  make, made, meet, met, look, work, play, love, like, need, want, know, knew, feel, felt, say,
  said, tell, told, ask, call, try, help, let, eat, ate, drink, drank, cook, read, write, wrote,
  buy, bought, sell, sold, run, ran, use, wipe, check, search, serve, pour, grip, lift, follow,
  start, stop, finish, belong, prefer, enjoy, seem, sound, mean, meant, talk, speak, spoke, spend,
  spent, learn, teach, taught, win, won, hear, heard, join, visit, add, show, remind, sweep, dust,
  heat, prepare, arrange, sort, count, inspect, patrol, scrub, rinse, feed, swing, dig, hop, nip,
  hurry, send
auxiliaries: >-
  am, is, are, was, were, be, been, has, have, had, do, does, did, can, could, will, would,
  can be found
# One of these anywhere makes the whole sentence no statement of fact.
supposing: >-
  if, unless, imagine, pretend, suppose, supposing, assume, assuming, dreamt, dreamed, dream,
  kidding, joking, hypothetically
# These put their own clause in doubt, and those after it.
doubts: >-
  maybe, perhaps, probably, possibly, presumably, apparently, supposedly, likely, hopefully, think,
  thinks, thought, believe, believes, guess, reckon, reckons, wish, hope, hoping, doubt, whether,
  or, might, wonder, unsure, suspect, seems, seem, bet, almost, nearly, ideally, allegedly, swear,
  sworn, expect, pretty sure, fairly sure, not sure
# What follows one of these is only reported, awaited or wanted.
reporting: >-
  make sure, making sure, be sure, see to it, check, ensure, verify, confirm, say, says, said, tell,
  tells, told, ask, asks, asked, claim, claims, claimed, insists, insisted, swears, denies, denied,
  lied, heard, suggest, suggested, recommend, rather, important, essential, afraid, worried,
  expected, false
awaiting: >-
  when, whenever, once, until, till, as soon as, so that, in case, provided, as long as, every time,
  next time
wanting: >-
  want, wants, wanted, need, needs, should, would, could, must, will, shall, going, gonna, let,
  todo, task, goal, target, action, plan, planned, order, request, reminder, remind, instruction,
  command, cmd, tried, meant, supposed, failed, awaiting, expecting, requesting
# "If you" before one of these only says why the listener may care.
seeking: >-
  want, wants, need, needs, looking, hunting, searching, after, wondering, wonder, asks, asking,
  hungry, thirsty, missed, forgot
# A clause right after one of these is part of another.
binding: >-
  of, for, about, as, like, than, before, after, since, time, day, way, reason, place, like, between
spellings: >-
  i'm = im, i've = ive, isn't = isnt, aren't = arent, wasn't = wasnt, didn't = didnt, don't = dont,
  doesn't = doesnt, can't = cant = cannot, there's = theres, they're = theyre, you're = youre,
  you'll = youll, that's = thats, what's = whats, where's = wheres, what = wat = wot = wht,
  where = wher = whre, please = pls = plz = plese = pleas = kindly, you = u, your = ur, thanks = thx
# Read as meant even with two letters swapped.
often_mistyped: the, what, where, which, please, could, would, should, moved, into, under
# The names of fields in a log line.
fields: >-
  object = name = obj = item = label = entity = thing, location = loc = place = at = on = surface,
  room = zone = area, state = status
# Nouns that also begin an order.
chores: water, vacuum, mop, iron, brush, pump, drill, screw, watch, report, hoover
# What follows "that" after one of these is so.
knowing: >-
  know, noticed, notice, saw, see, found, realised, realized, remembered, note, glad, sorry,
  advised, aware, regret
