# Model-written. In "a = b = c", b and c are read as a.
prepositions: >-
  on = onto = on top of = upon = atop = on to, in = into = inside = inside of = within = in to,
  at = to, under = underneath = beneath = below, next to = beside = alongside, near = by = close to,
  behind, in front of, above, opposite, against, outside, with, left of = to the left of,
  right of = to the right of
sources: from, out of, off, off of
set_phrases: no longer, from now on, as well as, these days, as usual, at the moment, for now
directions: upstairs, downstairs, outside, outdoors, inside, indoors, home
# Words that change no fact.
adverbs: >-
  now, still, back, just, currently, already, again, also, right, actually, definitely, finally,
  recently, earlier, then, later, last, both, all, safely, accidentally, successfully, carefully,
  completely, fully, totally, wide, anymore, too, over, down, up, away, somewhere, from now on,
  these days, as usual, always, usually, normally, generally, typically, really, first, afterwards,
  instead, though, yet, neatly, quickly, here, there, btw, fyi, previously, at the moment,
  for now, by the way, asleep
habitual: always, usually, normally, generally, typically
lead_ins: >-
  remember, note, please note, please remember, fyi, btw, by the way, heads up, ok, okay, oh, hey, hi,
  hello, yes, yeah, yep, well, so, sorry, thanks, update, correction, observation, log, info,
  warn, warning, alert, debug, status,
  of course, anyway, hmm, ah, nope, just so you know, for the record, keep in mind, don't forget
joints: and, but, so, because, while, plus, as well as, although, whereas
# What may follow a complete statement without changing it.
tails: >-
  for, with, to, as, where, which, after, before, when, since, during, like, without, until, at, in,
  on, by, near, from, that, not, rather, using, between, around, via
# One of these anywhere makes the whole sentence no statement of fact.
doubts: >-
  if, unless, maybe, perhaps, probably, possibly, presumably, apparently, supposedly, likely,
  hopefully, think, thinks, thought, believe, believes, guess, reckon, suppose, assume, assuming,
  imagine, pretend, wish, hope, hoping, dreamt, dreamed, doubt, whether, or, might, wonder, unsure,
  suspect, kidding, joking, seems, seem, bet, almost, nearly
# After one of these, the rest of the sentence is only reported, wanted or awaited.
embedders: >-
  sure, check, ensure, verify, confirm, say, says, said, tell, tells, told, ask, asked, claim, claims,
  claimed, want, wants, wanted, need, needs, when, whenever, once, until, till, should, would, could,
  must, will, shall, going, gonna, let, todo, task, goal, plan, planned, order, request, reminder,
  remind, instruction, command, expected, true, false, tried, meant, supposed, case
irregular_verbs: >-
  put, set, shut, leave = left, bring = brought, keep = kept, hide = hid = hidden, hang = hung,
  lay = laid, stick = stuck, throw = threw = thrown, forget = forgot = forgotten, see = saw = seen,
  find = found, take = took = taken, hold = held, give = gave = given, lend = lent, lose = lost,
  go = went = gone, come = came, sit = sat, stand = stood, break = broke, get = got, have = had,
  drive = drove = driven, fall = fell = fallen
placing: >-
  put, leave, move, place, bring, carry, drop, return, deliver, keep, hide, set, store, park, hang,
  stash, lay, stick, throw, toss, stack, load, unload, stow, shelve, transfer, relocate, forget, push,
  tuck, wheel, take, dump, pop, pack, shift, stage, deposit, chuck, file, lock, plug
seeing: see, find, spot, observe, detect, notice, locate, scan, identify, discover
holding: have, take, borrow, pick, grab, collect, hold, carry, get, fetch, retrieve
giving: give, hand, lend, pass, loan, bring, return, deliver
losing: lose, misplace, remove
going: go, come, walk, arrive, enter, move, return, head, dock, drive, navigate, reach, fall, roll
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
  open = opened = ajar, closed = shut, locked, unlocked, on = running, off, working = fixed = repaired,
  broken = faulty = out of order = out of service, blocked = obstructed, clear = cleared = unblocked,
  empty = emptied, full, wet, dry, dirty, clean, charged, charging, jammed, damaged, leaking, occupied,
  vacant, sealed, online, offline, unplugged, stuck, cracked
opposites: >-
  open = closed, locked = unlocked, on = off, working = broken, blocked = clear, wet = dry,
  dirty = clean, online = offline, occupied = vacant
absent: missing, gone, lost, absent, disappeared, vanished
usual: usual, favourite, favorite, preferred, regular, go-to, fave, default
consuming: have, take, drink, want, use, eat, order, get, like, choose, prefer
# Verbs that state no fact here. They show that a line is an order, or that a name has ended.
other_verbs: >-
  make, made, meet, met, look, work, play, love, like, need, want, know, knew, feel, felt, say, said,
  tell, told, ask, call, try, help, let, eat, ate, drink, drank, cook, read, write, wrote, buy,
  bought, sell, sold, send, sent, run, ran, use, wipe, tidy, check, search, serve, pour, grip,
  lift, follow, start, stop, finish, belong, prefer, enjoy, seem, sound, mean, meant, talk,
  speak, spoke, spend, spent, learn, teach, taught, win, won, hear, heard, join, visit, add,
  show, remind, sweep, dust, heat, prepare, arrange, sort, count, inspect, patrol, scrub, rinse, feed
auxiliaries: am, is, are, was, were, be, been, has, have, had, do, does, did, can, could, will, would
