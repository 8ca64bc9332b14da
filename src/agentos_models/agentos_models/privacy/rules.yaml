# Model-written. Regular expressions, matched as whole words on lower-case text in which underscores
# are spaces. `<group>` stands for any word of that group of words.yaml.

# Public phrases that hold a private-looking word. No veto sees them.
harmless:
  - (?:<users>|<crowds>|men|women|ladies|gents|children|kids)(?:'s?|s)?(?:[ -]only)?[ -]<facilities>s?
  - (?:men|women|ladies|staff|guest|waiting|family|patient)(?:'s?)? (?:changing |locker )?rooms?(?! \d)
  - (?:qr|bar|error|fault|fire|building|colou?r|aruco|location|shelf|floor|status)[ -]code[sd]?(?! (?:is )?\d{3})
  - (?:hinge|locking|locating|hitch|safety|cotter|rolling|charging|contact|bent|drawing|map) pins?(?! (?:is )?\d)
  - (?:front|rear|back|side|flat|top|north|south|east|west|rock|wall|rack|pick|narrow|wide|long|short|clock) faces?
  - faces? (?:the|a|north|south|east|west|up|down|forward|away|towards?|outwards?|inwards?|onto)
  - blind (?:corner|spot|bend|turn|junction|curve|alley|end)s?
  - (?:window|roller) blinds?
  - (?:blood|cancer|dialysis|diabetes|maternity|therapy|chemotherapy|medication|medicine|prescription|cash|passport)(?:[ -]\w+)? (?:<facilities>|bank|lab|unit|clinic|machine|office|department|suite|room|store|fridge|trolley|cart)s?
  - (?:pay|help|emergency|public|wall|courtesy|intercom) (?:tele)?phones?
  - (?:tele)?phone (?:box|booth|mast|pole|charging)s?
  - grandfather clocks?|nurse[ -]call|(?:master|parent|child) (?:switch|node|frame|lock)|dumb waiter
  - tool cribs?|bill (?:validator|acceptor|payment|changer)s?
  - (?:room|lab|aisle|bay|rack|shelf|bin|slot|tag|marker|node|pallet|pole|route|in|since|until|built) \d{4}(?![ -]?\d)
  - guy (?:wire|rope|line)s?
  - (?:pallet|floor|car|trolley|network|audio) jacks?
  - x-rays?|(?:first[ -]aid|spill|tool|repair) kits?|max\.?(?=\s\d)
  - (?:skid|scuff|scratch|tyre|tire|burn|scorch|chalk|tape|paint|black|drag|impact) marks?
  - (?:motor|screw|wheel|camera|lidar) drivers?
  - (?:vacuum|floor|air|window|glass|steam) cleaners?

# Masking names does not make these safe to send.
sensitive:
  a secret or a code:
    - <secrets>s?
    - pins? (?:is|was|for|to|number|code|\d+)
    - (?:the|my|his|her|card|door|alarm|phone) pin
    - combination (?:is|was|for|to)
    - (?:safe|lock|locker|padlock) combination
    - (?:spare|hidden|house|master|door) keys?\b.*\b(?:under|behind|inside|beneath|kept|hidden)
    - keys?\b.* (?:hidden|taped|stashed|kept|under|beneath)
    - (?:hid|hides?|hidden) .*\b(?:keys?|cash|money|jewell?e?ry)
    - (?:padlock|lockbox|key ?safe|keypad|lock)s?\b.{0,30}\b(?:is|to|with|takes|on) \d{3,}(?! ?<units>\b)
    - (?:padlock|lockbox|keypad):? \d{3,}
    - (?:keypad|alarm|lock|safe|unlocks?|opens? with|type|enter|dial|punch in)\b.{0,24}\b\d{4,}
    - (?:the|a|wall|floor|hidden) safes?(?=[.,;]|$| (?:is|are|in|behind|under|sits|stands))|conceal\w*
    - embargo\w*|not (?:for|to be) (?:releas|publi|distribut|circulat|shar|disclos)\w*|unannounced|unreleased
    - internal (?:use )?only|off the record|do not (?:share|forward|disclose)|nda|(?:don't|do not) tell
  contact or identity data:
    - \S+@\S+
    - \w+ dot (?:com|org|net|co|edu)
    - \w+\.(?:com|org|net|edu|io)
    - (?:<digits>[ ,-]+){3,}<digits>
    - (?:\d[ ,-]+){3,}\d
    - \d{5,}|\d{3,}[ ./-]\d{3,}[ ./-]\d{2,}|\d{3}-\d{4}|(?:\d{1,3}\.){3}\d+|(?:\d\d[ -]){3,}\d\d
    - (?:phone|mobile|cell|account|card|id|badge|passport|security|insurance|licen[cs]e|record) (?:number|no)
    - (?:licen[cs]e|number|registration) plates? (?:is )?\w*\d\w*|[a-z]{2}\d\d [a-z]{3}(?<=\d\d [b-df-hj-np-tv-xz]{3})
    - date of birth|born (?:on|in)|ssn|dob|iban
  health:
    - <health>s?
    - blood (?:pressure|sugar|test|type|results?)|heart (?:attack|condition|rate|problem)s?
    - (?:with|has|for|from|of) depression
    - hearing aids?|mental health|panic attacks?|(?:had|has) a (?:stroke|fall|fever)
  money:
    - <money>s?
    - bank (?:account|balance|statement|details)s?|in the bank
    - \d[\d,.]* ?(?:dollars|euros|pounds in|quid|bucks)|\S*[$£€¥] ?\d+
  a routine or an absence:
    - <routines>
    - (?:nobody|no[ -]one|no body|never|not|alone|nobody's)(?:\s\w+){0,2} home|home alone
    - (?:house|home|flat|apartment)(?:\s\w+){0,3} (?:empty|unoccupied|unattended|vacant|unlocked)
    - (?:empty|vacant|unoccupied|unattended|unstaffed|unguarded|deserted) (?:every|each|between|from|after|until|during|most|all|overnight|at (?:night|weekends)|on \w+days?)
    - never (?:locked|locks?)
    - on (?:holiday|vacation|leave|a trip)|out of town|business trip|school run
    - (?:is|are|am|be|'m|'re) (?:away|out|gone) (?:until|till|for|from \w+ (?:to|until)|all|this|next|every|on \w+days?)
    - (?:gets?|comes?|arrives?|returns?|leaves?|back) home|leaves? for (?:work|school)|(?:goes|go) to (?:bed|sleep)|wakes? up at

private:
  a person:
    - <persons>(?:e?s)?
    - <users>
    - (?:reported|spotted|noticed|said|told|signed|requested|owned|booked|reserved|confirmed|witnessed|logged|flagged) by(?! (?:the |a )?(?:robot|lidar|camera|sensor|scan|depth|bumper))
    - (?:^|(?<=[,;:.(]\s))will(?! (?:be|not|need|reopen|open|close|retry|stay|remain|take|try|clear)\b)
    - (?:by|to|from|for|with|ask|tell|per) will|will(?=[,;:.)']|$)
    - (?:will|(?<!in )(?<!of )may) (?:is|was|has|had|did|does|left|saw|said|found|took|went|fell|broke|will|can|\w+[^e]ed|\w+[^suy]s|says)
    - (?<!the )(?<!a )(?<!an )<name_words> (?:said|says|told|thinks|wants|asked|knows|likes|saw|noticed|lives)
    - according to(?! the (?:map|sign|floor))|courtesy of|c/o|attn|named|nicknamed|years?[ -]old|aged \d+
  a number that may be a code:
    - (?<![\d.-])\d{4}(?=[,;)]|\.?$|\.\s)
  a face or a body:
    - <bodies>s?
    - (?:facial|face) (?:recogni|embedding|match|id|scan|photo|image|template|seen|detect|capture)\w*
    - (?:blond|grey|gray|red|dark|long|short|curly|brown|black)[ -]hair\w*
  a belonging or an owner:
    - <belongings>s?
    - belong(?:s|ed|ing)? to|property of
  a home or its address:
    - <homes>s?
    - master (?:suite|bath\w*)
    - (?:apartment|apt|flat|house|bed)\.? (?:no\.? |number |#)?\d+[a-z]?(?! ?(?:cm|m|mm))
    - (?<!gate )(?<!exit )(?<!stop )(?<!route )(?<!level )(?<!dock )\d+[a-z]?,? (?:(?!<grammar> |<units> )[a-z]+ ){1,2}(?:street|st|road|rd|avenue|ave|lane|drive|close|crescent|terrace|court|boulevard|way|rise|grove|gardens|mews|row|place|walk|hill)(?! (?:lights?|lamps?|signs?|cones?))
    - (?:number|no\.) \d+ (?:on|in) \w+ (?:street|road|avenue|lane)
    - lives? (?:at|in|on|alone|next|with|here|there)|home address
