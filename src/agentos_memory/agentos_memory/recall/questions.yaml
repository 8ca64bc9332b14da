# Patterns for a question in lower case, without punctuation, time words or a lead-in.
# {name} stands for a part. The first form that fits decides what is asked.
parts:
  be: '(?:is|are|was|were|s|re|r)'
  at: >-
    (?:on top of|in front of|next
    to|on|onto|in|into|inside|at|under|underneath|behind|near|beside|by|with|to)
  moves: >-
    (?:bring|brings|brought|move[ds]?|put|puts|leaves?|left|take|takes|took|taken|place[ds]?|carry|carried|deliver(?:ed)?|drop(?:ped)?(?:
    off)?|return(?:ed)?|hid|hide|hidden|borrow(?:ed)?|pick(?:ed)?
    up|g[ai]ve|given|hand(?:ed)?|fetch(?:ed)?|stored?|set down|remove[ds]?|arrived?|touch(?:ed)?|came|come|turn(?:ed)? up|end(?:ed)? up)
  sets: >-
    (?:open(?:ed)?|closed?|shut|lock(?:ed)?|unlock(?:ed)?|(?:turn|switch)(?:ed)?
    o(?:n|ff)|br[oe]a?ken?|break|empt(?:y|ied)|fill(?:ed)?|clean(?:ed)?|block(?:ed)?|charged?)
  state: >-
    (?:open|closed|shut|locked|unlocked|on|off|broken|working|blocked|clear|empty|full|wet|dry|dirty|clean|charged|running)
  sees: >-
    (?:see|seen|saw|spot(?:ted)?|f(?:ou|i)nd|notice[d]?|observed?|detect(?:ed)?|come across|sighted)
  usual: '(?:usual|favou?rite|preferred|regular)'
  X: '(?P<subject>.+?)'
  Y: '(?P<place>.+?)'
  A: '(?P<actor>\S+(?: \S+)?)'
  which_place: >-
    (?:where|whereabouts|(?:(?:in|on|at) )?(?:which|what)
    (?:room|place|shelf|table|surface|floor|area|spot|part of the \w+))
  when: '(?:when|(?:at )?what time|(?:on )?(?:what|which) (?:day|date)|how long ago)'
lead_in: >-
  ^(?:(?:hey|hi|hello|ok|okay|so|and|um|uh|well|robot|please|sorry|list|excuse me|quick
  question|(?:can|could|would|will) you|tell me|remind me|let me know|show me|give me|any
  idea|(?:do|did|would) you (?:happen to |still )?(?:know|remember|recall)|i wonder|i (?:d
  like|want|need|would like) to know|i forgot|check|if|whether) )+
idle: >-
  \b(?:when|was) (?:was |is )?the (?:last|most recent|latest) time(?: that)?\b|\b(?:right
  now|now|currently|current|at the moment|at present|these days|exactly|still|again|please|last
  known|last|most recently|recently|lately|so far|ever|actually|just|thanks|thank you|as far as you
  know|the heck|on earth)\b
forms:
  - tasks: >-
      what (?:did|have|were|has) (?:you|the robot) (?:do|done|doing|been doing|been done|get
      done|work on|accomplish|accomplished|achieve|finish)(?: for me)?
  - tasks: '(?:what|which) (?:tasks?|jobs?|errands?|chores?|work)\b.* (?:you|robot|done)\b.*'
  - tasks: '.*\bwhat you(?: have| ve| were)? (?:did|(?:been |got )?(?:done|doing))(?: for me)?'
  - tasks: '(?:summari[sz]e|list) your (?:day|tasks|work)'
  - changes: >-
      (?:what|(?:what|which) (?:things?|items?|objects?))(?: has| have| had| got| {be})?(?: been)?
      (?:changed|(?P<verb>moved)|different|new)(?: around)?(?: (?:{at}|about|for) {Y})?
  - changes: '(?:has|did|is) anything (?:been )?(?:changed?|(?P<verb>moved?)|different)(?: {at} {Y})?'
  - changes: '(?:(?:are|were) there )?any changes(?: {at} {Y})?'
  - changes: 'what (?:happened|has happened) (?:to|with) {Y}'
  - usual: 'what {be} (?P<subject>my|.+? s) {usual}(?: (?P<place>\w+))? (?P<verb>before)\b.*'
  - usual: '(?:what|which)(?: one)? {be} (?P<subject>my|.+? s) {usual}(?: (?P<place>.+))?'
  - usual: >-
      (?:what|which)(?: (?P<place>\w+))? (?:do|does) {X} (?:usually \w+|normally \w+|always
      \w+|prefer|like best)(?: to \w+)?
  - where_before: 'where {be} {X} (?:before|previously|earlier)(?: that| then| this)?'
  - where_before: 'where {be} {X} before (?:it|they) {be} (?:\w+ )?{moves}'
  - where_before: 'where {be} {X} before (?:it|they) (?:went|moved|came|ended)(?: .+)?'
  - where_before: 'where did {X} use to be'
  - where_before: 'where {be} {X} before {A} {moves} (?:it|them)(?: .+)?'
  - where_first: 'where {be} {X} (?:at first|originally|initially|to begin with|first(?: {sees})?)'
  - where_first: 'where {be} {X} when (?:you|we|i) first {sees} (?:it|them)'
  - where_found: 'where did you (?:find|get|pick up) {X}(?: from)?'
  - where_first: 'where did you first {sees} {X}'
  - where: '{which_place} (?:did|have|has|had|do|does) {A} (?:{moves}|{sees}|keep|kept) {X}'
  - where: >-
      {which_place} (?:can|could|do|should|will|would|might) (?:i|we|you) (?:find|get) {X}
  - where: >-
      {which_place} (?:did|has|have|is) {X} (?:go|gone|get to|got to|end up|ended up)(?: to)?
  - where: '{which_place} (?:could|might|can|would) {X} be'
  - where: >-
      {which_place} (?:{be}|has|have) {X}(?: been)?(?:
      (?:{sees}|{moves}|located|kept|sitting|lying|standing|parked))?(?: {at})?
  - where: '{which_place} {X} (?:{be}|went)(?: (?:{sees}|{moves}|located|kept))?(?: {at})?'
  - where: '{which_place} {A} (?:{moves}|{sees}) {X}'
  - where: '(?:what {be} )?(?:the )?(?:location|position|whereabouts) of {X}'
  - where: '(?:what {be} )?{X}(?: s)? (?:location|position|whereabouts)'
  - where: >-
      (?:(?:have|has|did) (?:you|anyone|anybody) )?(?:seen?|spot(?:ted)?) {X}(?: anywhere)?(?:
      around(?: here)?)?
  - where: '(?:locate|i (?:can t|cannot) find|(?:i (?:m|am) )?looking for) {X}'
  - where: '(?:which|what) (?:picture|photo|photograph|image|frame) (?:shows|has|had) {X}'
  - where: '(?:which|what) \w+ {be} {X} {at}'
  - where: '(?:which|what) (?:room|shelf|bay|bin|box|drawer|rack|table) (?:holds|has|contains) {X}'
  - contents: '(?:{be} there|did you see) any(?:thing| things| items)(?: else)? {at} {Y}'
  - who_has: 'who (?:has|had|s got|has got|{be} (?:holding|carrying)|holds) (?!\w+ed ){X}'
  - who: >-
      who(?: has| had| s| (?:was|is) it (?:that|who))? (?P<verb>{moves}|{sets})(?: me| us| in)?
      {X}(?: here| there| back| in| away| over| open| {at} {Y})?(?: from .+)?
  - who: '(?:who|by whom) {be} {X} (?P<verb>{moves}|{sets})(?: {at} {Y})??(?: by)?'
  - who: 'who (?:{be}|did(?: (?:i|we|you) get)?) {X}(?: come)? (?P<verb>from)'
  - when_seen: >-
      {when} (?:did |have |has )?(?:you|we|i|anyone|the robot) {sees} {X}(?: {at} {Y})?
  - when_seen: '{when} {be} {X} {sees}(?: {at} {Y})?'
  - when: >-
      {when} (?:{be}|did|has|have) {X} (?:get |got |been )?(?P<verb>{moves}|{sets})(?: here| in|
      {at} {Y})?
  - when: >-
      {when} did {A} (?P<verb>{moves}|{sets})(?: me| us)? {X}(?: here| in| back| {at} {Y})?
  - when_seen: '{when} {be} {X} {at} {Y}'
  - when: >-
      (?:since when|(?:for )?how long) (?:has|have|{be}) {X}(?: been)? (?:there|{at}
      {Y}|(?P<verb>{state}))
  - contents: >-
      (?:what|(?:what|which) (?:things|items|objects))(?: else)? (?:{be}|did you see)(?: there)?
      {at} {Y}
  - contents: 'who {be} (?P<verb>in|at) {Y}'
  - whether: >-
      (?:did|have|has) {A} (?P<verb>{moves}|{sets})(?: me| us)? {X}(?: here| back| yet| {at} {Y})?
  - whether: '(?:{be}|has|have) {X}(?: been)? (?P<verb>moved|delivered|brought|taken)(?: {at} {Y})?'
  - where: '{be} {X} there'
  - state: '{be} {X} (?P<place>{state})(?: or (?:not|{state}))?'
  - state: '(?:what {be} )?the (?:state|status|condition) of {X}'
  - state: 'what (?:state|condition) {be} {X}(?: in)?'
  - is_at: '{be}(?: there)? {X} {at} {Y}'
  # As they stand after "do you know if".
  - state: '{X} {be} (?P<place>{state})(?: or (?:not|{state}))?'
  - is_at: '{X} {be} {at} {Y}'
# For questions of no known form. Without the cue and the words of `frame`, one name must be left.
cues:
  - who: '\bwho(?:m|se)?\b(?: \w+){{0,4}}? (?P<verb>{moves}|{sets})\b'
  - when_seen: '\b{when}\b(?: \w+){{0,4}}? {sees}\b'
  - where: >-
      \b(?:where|whereabouts|location|(?:which|what) (?:room|place|shelf|spot)|looking
      for|find|locate|track down|seen|lost|misplaced|missing|what happened to)\b
frame: >-
  idea ideas clue chance know knows knew tell told remind remember recall recollect forget forgot
  forgotten need needs want wanted wonder wondering wondered help think thought suppose guess happen
  happened get got gotten go gone went end ended put left leave see saw seen spot spotted notice
  noticed find found look looked looking locate located lose lost misplaced missing disappeared
  vanished one time place exactly anywhere somewhere around again now today hey hi hello robot ok
  okay um uh hmm oh well sorry thanks thank quick question seem seems trying try able sure really
  kept keep hiding sitting lying latest last known recent info information news word whereabouts
  location point show say said let earth heck wandered according records memory
# Words of a question that its answer need not have.
light: >-
  kind type sort name call called matter wrong problem thing things latest last current currently
  recent recently now still many much long often old colour color time day date year month say said
  tell told mention know remember like get happen anything usual usually exactly number ask
  see notice spot observe use need want go remind recall idea thank whats wheres whos whens
# A verb of a question, and the words that tell of the same deed.
same_deed:
  bring|brought|deliver(?:ed)?: 'brought|deliver(?:ed|s)|dropped(?: \w+){0,3} off|donated|came(?: \w+)? with'
  g[ai]ve: 'brought|donated|came(?: \w+)? with'
  come|came|arrived?|from: 'brought|delivered|dropped(?: \w+){0,3} off|donated|arrived|came'
  fix(?:ed)?|repair(?:ed)?|mend(?:ed)?: fixed|repaired|mended
  closed?|shut: closed|shut
signs:
  condition: '^\W*(?:if|unless)\b'
  past: '\b(?:\w+ed|was|were|had|got|did|went|took|came|made|met|ran|won|bought|saw|left|put|gave|just)\b'
  sort: '\b(?:what|which|any|favou?rite) (?:(?:kind|type|sort)s? of )?(\w+)'
  time: '\b(?:\w+days?|morning|evening|night|noon|weekends?|\d+(?::\d\d| ?[ap]m))\b'
  when: '^(?:\w+ ){0,3}(?:when|wh(?:at|ich) (?:time|day|date))\b'
  deed: '^who (?:has |had )?(\w+ed|br(?:ought|oke)|shut|took|left|put|made|sent|gave|bought)\b'
  news: '\b(?:now|these days|no longer|instead|moved|changed|switched|postponed)\b'
  # Each speaks for themselves, or adds to what the other said.
  no_dispute: '\b(?:i|my|we|our|you|your|yes|yeah|too|also|as well)\b'
  negation: '\b(?:not|never)\b|n.t\b'
  latest: >-
    \b(?:latest|last|current(?:ly)?|now|recent(?:ly)?|still|these days|is|are|does|do)\b
  supposing: >-
    \b(?:suppose|imagine|might|maybe|perhaps|would|wish|thinking (?:of|about))\b
  exact: >-
    un\w+ed|red|orange|yellow|green|blue|purple|pink|brown|black|white|gr[ae]y|silver|gold|(?:open|clos|lock|unlock)\w*|\w+day|left|right|front|back|north|south|east|west|first|second|third|son|daughter|mother|father|brother|sister|wife|husband|cat|dog
  verb: '\w+(?:ed|ing)\b|(?:sit|stand|live|lie|stay|hang|work|belong|goe)s\b|went|sat|now|still|back'
  place: >-
    \b(?:in|on|at|to|under|behind|near|beside|inside|by|into|onto|upstairs|downstairs|outside)\b
  denial: '\b(?:no longer|not|never|missing|gone|will|going to|should|must|want|need)\b|n.t\b'
  order: '\W*(?:please|put|take|bring|move|fetch|get|leave|carry|place|remember to)\b'
# What a record must have, after "SPEAKER: ", to answer each kind of question.
needs:
  - asked: '\bcolou?r\b'
    told: >-
      (?i)\b(?:red|orange|yellow|green|blue|purple|pink|brown|black|white|gr[ae]y|silver|gold)\w*(?:
      (?!and)\w+)? TOPIC|TOPIC (?:\w+ ){0,3}(?:red|orange|yellow|green|blue|purple|pink|brown|black|white|gr[ae]y|silver|gold)\b(?!
      (?!and|now|with)\w)|colou?r
  - asked: '\bwhose\b'
    told: '(?i)\w[''\u2019]s\b|\b(?:my|mine|our|his|her|belong\w*|own\w*)\b'
  - asked: '\bhow old\b|\bage\b'
    told: '(?i)\b(?:years?|months?|old|aged?|turn(?:s|ed|ing)|born|is \d+)\b'
  - asked: '\b(?:names?|called)\b'
    told: '(?i:\b(?:named?|names|called)\b)|: .*[a-z,] "?[A-Z][a-z]|: [A-Z]\w+\W*$'
  - asked: '^(?:\w+ )?(?:who|whom)\b'
    told: '(?i)^(?!.*\b(?:was|were|been|got|is|are) (?:now )?\w+(?:ed|en|ght)\b(?!.*\bby\b))|\b(?:i|we)\b'
  - asked: '\bhow (?:many|much|old|heavy|far|big|tall)\b|\b(?:number|temperature|price|code)\b'
    told: >-
      (?i)\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|dozen|hundred|thousand|couple|pair|both|once|twice|no)\b
  - asked: '\bhow (?:long|often)\b'
    told: >-
      (?i)\b(?:second|minute|hour|day|week|month|year)s?\b|\b(?:since|until|every|daily|weekly|monthly|once|twice)\b
  - asked: '\bwhy\b|\b(?:caused?|reason)\b'
    told: >-
      (?i)\b(?:because|since|so|due|caused?|reason|after|for|from|why|thanks to|to (?!the|a|my|room)\w+ )
  - asked: '^(?:\w+ )?(?:who|whom)\b'
    told: >-
      (?i:\b(?:i|we|my|by|he|she)\b)|: .*(?:(?<![.!?] )(?<!: )\b[A-Z]|\b(?!The|A |An |It|Some|There|This|That)[A-Z]\w+ (?!was |were |has been |got )|(?i:\b(?:\w+(?:er|or|ian|ist|man|ant)|nurse|guest|friend|chef) \w+))
# What a detector or a captioner may call a thing.
pictured_as: [
  [cup, mug], [couch, sofa], [tv, television], [motorcycle, motorbike], [bicycle, bike],
  [refrigerator, fridge], [airplane, aeroplane, plane], [cat, kitten], [dog, puppy],
  [backpack, rucksack], [cell phone, mobile phone, smartphone], [remote, remote control],
  [astronaut, cosmonaut, spaceman], [person, people, someone, anyone, somebody, anybody]]
