# Model-written. In "a = b = c", b and c are read as a.
stop_words: >-
  a, an, the, this, that, these, those, some, any, each, every, all, both, either, neither, no,
  not, nor, none, other, another, such, much, many, more, most, i, me, my, mine, myself, we, us,
  our, ours, ourselves, you, your, yours, yourself, yourselves, he, him, his, himself, she, her,
  hers, herself, it, its, itself, they, them, their, theirs, themselves, someone, somebody,
  something, anyone, anybody, anything, everyone, everybody, everything, nobody, nothing, am, is,
  are, was, were, be, been, being, do, does, did, have, has, had, having, will, would, shall,
  should, can, cannot, could, may, might, must, ought, who, whom, whose, what, which, when, where,
  why, how, whether, whatever, whenever, wherever, whoever, and, or, but, if, so, because, as,
  than, then, though, although, while, unless, until, till, since, of, to, in, on, at, by, for,
  from, with, without, within, about, above, across, after, against, along, among, around, before,
  behind, below, beneath, beside, between, during, into, onto, off, out, over, through, toward,
  towards, under, up, down, upon, via, there, here, too, very, just, also, ever, yet, once,
  please, s, t,
  d, ll, m, re, ve, i'm, i've, i'd, i'll, we're, we've, we'd, we'll, you're, you've, you'd, you'll,
  he's, he'd, he'll, she's, she'd, she'll, it's, they're, they've, they'd, they'll, that's,
  there's, here's, what's, who's, where's, when's, how's, let's, isn't, aren't, wasn't, weren't,
  don't, doesn't, didn't, hasn't, haven't, hadn't, won't, wouldn't, can't, couldn't, shouldn't
articles: a, an, the, this, that, these, those, some
irregular_plurals: >-
  shelf = shelves, bookshelf = bookshelves, knife = knives, loaf = loaves, leaf = leaves,
  scarf = scarves, half = halves, wife = wives, life = lives, person = people, child = children,
  man = men, woman = women, foot = feet, tooth = teeth, mouse = mice, bus = buses, gas = gases,
  lens = lenses = lens, tomato = tomatoes, potato = potatoes, mango = mangoes, hero = heroes,
  cookie = cookies, movie = movies, hoodie = hoodies, smoothie = smoothies, brownie = brownies,
  selfie = selfies, beanie = beanies, veggie = veggies, quiche = quiches, niche = niches,
  axe = axes, menu = menus, ski = skis, taxi = taxis, cactus = cacti = cactuses, news = news,
  canvas = canvases = canvas, thermos = thermoses = thermos, atlas = atlases = atlas, tv = tvs,
  pc = pcs, cd = cds, id = ids

# Times
months: >-
  january = jan, february = feb, march = mar, april = apr, may, june = jun, july = jul,
  august = aug, september = sep = sept, october = oct, november = nov, december = dec
weekdays: >-
  monday = mon, tuesday = tue = tues, wednesday = wed = weds, thursday = thu = thur = thurs,
  friday = fri, saturday = sat, sunday = sun
seasons: spring, summer, autumn = fall, winter
units: >-
  second = sec, minute = min, hour = hr, day = night, week = wk, weekend, fortnight, month,
  year = yr, decade
numbers: >-
  zero, one = a = an, two = couple, three, four, five, six, seven, eight, nine, ten, eleven,
  twelve = dozen, thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen
tens: twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety
ordinals: >-
  first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth,
  thirteenth, fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth, twentieth
# A sentence without a digit, a unit, a name from the calendar or one of these holds no time.
time_cues: >-
  today, yesterday, tomorrow, tonight, ago, morning, afternoon, evening, noon, midday, midnight,
  now, clock, oclock, pm, am
# A number after one of these is a label, as in "room 12 may be locked".
numbered: >-
  room, shelf, bay, aisle, dock, gate, desk, table, box, bin, rack, locker, bed, floor, level, lab,
  zone, pallet, number, unit, robot, door, ward, office, station, line, row, slot, order, version
names_that_are_words: >-
  amber, april, art, august, bill, bob, buck, chase, dawn, dean, drew, faith, frank, grace, grant,
  guy, hope, hunter, iris, ivy, jack, joy, june, lane, lily, mark, max, may, pat, penny, ray, reed,
  rob, rose, ruby, summer, sue, will
