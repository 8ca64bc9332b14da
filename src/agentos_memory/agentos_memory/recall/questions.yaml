# Patterns for a question in lower case, without punctuation, time words or a lead-in.
# {name} stands for a part. The first form that fits decides what is asked.
parts:
  be: '(?:is|are|was|were|s|re)'
  at: >-
    (?:on top of|in front of|next
    to|on|onto|in|into|inside|at|under|underneath|behind|near|beside|by|with|to)
  moves: >-
    (?:bring|brings|brought|move[ds]?|put|puts|leaves?|left|take|takes|took|taken|place[ds]?|carry|carried|deliver(?:ed)?|drop(?:ped)?(?:
    off)?|return(?:ed)?|hid|hide|hidden|borrow(?:ed)?|pick(?:ed)?
    up|g[ai]ve|given|hand(?:ed)?|fetch(?:ed)?|stored?|set down|remove[ds]?|arrived?|end(?:ed)? up)
  sets: >-
    (?:open(?:ed)?|closed?|shut|lock(?:ed)?|unlock(?:ed)?|(?:turn|switch)(?:ed)?
    o(?:n|ff)|br[oe]a?ken?|break|empt(?:y|ied)|fill(?:ed)?|clean(?:ed)?|block(?:ed)?|charged?)
  state: >-
    (?:open|closed|shut|locked|unlocked|on|off|broken|working|blocked|clear|empty|full|wet|dry|dirty|clean|charged)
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
  ^(?:(?:hey|hi|hello|ok|okay|so|and|um|uh|well|robot|please|sorry|excuse me|quick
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
      what (?:did|have|were|has) (?:you|the robot) (?:do|done|doing|been doing|been up to|up to|get
      up to|get done|work on|accomplish|accomplished|achieve|finish)(?: for me)?
  - tasks: '(?:what|which) (?:tasks?|jobs?|errands?|chores?|work)\b.* (?:you|robot|done)\b.*'
  - tasks: 'what you (?:did|have done|ve done)|(?:summari[sz]e|list) your (?:day|tasks|work)'
  - changes: >-
      (?:what|(?:what|which) (?:things?|items?|objects?))(?: has| have| had| got| {be})?(?: been)?
      (?:changed|moved|different|new)(?: around)?(?: (?:{at}|about|for) {Y})?
  - changes: '(?:has|did|is) anything (?:been )?(?:changed?|moved?|different)(?: {at} {Y})?'
  - changes: '(?:(?:are|were) there )?any changes(?: {at} {Y})?'
  - changes: 'what (?:happened|has happened) (?:to|with) {Y}'
  - usual: '(?:what|which)(?: one)? {be} (?P<subject>my|.+? s) {usual}(?: (?P<place>.+))?'
  - usual: >-
      (?:what|which)(?: (?P<place>\w+))? (?:do|does) {X} (?:usually \w+|normally \w+|always
      \w+|prefer|like best)(?: to \w+)?
  - where_before: 'where {be} {X} (?:before|previously|earlier)(?: that| then| this)?'
  - where_before: 'where {be} {X} before (?:it|they) {be} (?:\w+ )?{moves}'
  - where_before: 'where did {X} use to be'
  - where: '{which_place} (?:did|have|has|had|do|does) {A} (?:{moves}|{sees}|keep|kept) {X}'
  - where: >-
      {which_place} (?:can|could|do|should|will|would|might) (?:i|we|you) (?:find|get) {X}
  - where: >-
      {which_place} (?:did|has|have) {X} (?:go|gone|get to|got to|end up|ended up)(?: to)?
  - where: '{which_place} (?:could|might|can|would) {X} be'
  - where: >-
      {which_place} (?:{be}|has|have) {X}(?: been)?(?:
      (?:{sees}|{moves}|located|kept|sitting|lying|standing|parked))?(?: {at})?
  - where: '{which_place} {X} (?:{be}|went)(?: (?:{sees}|{moves}|located|kept))?(?: {at})?'
  - where: '{which_place} {A} (?:{moves}|{sees}) {X}'
  - where: '(?:what {be} )?(?:the )?(?:location|position|whereabouts) of {X}'
  - where: '(?:what {be} )?{X}(?: s)? (?:location|position|whereabouts)'
  - where: >-
      (?:(?:have|has|did) (?:you|anyone|anybody) )?(?:seen?|spot(?:ted)?) {X}(?: anywhere)?
  - where: '(?:locate|i (?:can t|cannot) find|(?:i (?:m|am) )?looking for) {X}'
  - who_has: 'who (?:has|had|s got|has got|{be} (?:holding|carrying)|holds) (?!\w+ed ){X}'
  - who: >-
      who(?: has| had| s| (?:was|is) it (?:that|who))? (?P<verb>{moves}|{sets})(?: me| us| in)?
      {X}(?: here| there| back| in| away| over| open| {at} {Y})?(?: from .+)?
  - who: '(?:who|by whom) {be} {X} (?P<verb>{moves}|{sets})(?: {at} {Y})??(?: by)?'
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
  - state: '{be} {X} (?P<place>{state})(?: or (?:not|{state}))?'
  - state: '(?:what {be} )?the (?:state|status|condition) of {X}'
  - state: 'what (?:state|condition) {be} {X}(?: in)?'
  - is_at: '{be}(?: there)? {X} {at} {Y}'
