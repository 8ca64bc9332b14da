# The names of the scenes that errands.jsonl is about, by kind. Model-written.
clinic:
  room: reception corridor ward_a ward_b dispensary scan_room
  surface: nurse_desk supply_shelf bed_1 bed_2 steriliser waste_bin blood_fridge
  item: chart thermometer blanket water_jug splint keys tablet
  door: dispensary_door scan_room_door fire_door
  person: user nurse_amara dr_holt ben
museum:
  room: foyer main_hall roman_room print_room cafe store
  surface: ticket_desk plinth bench projector kiosk display_case
  item: guidebook torch badge radio vase gloves
  door: store_door staff_door emergency_exit
  person: user curator guard lucia
shop:
  room: entrance aisle_1 aisle_2 stockroom office
  surface: till counter chiller bread_shelf trolley coffee_machine
  item: scanner price_gun basket parcel mop receipt_roll
  door: back_door stockroom_door shutter
  person: user manager tariq jess
garden:
  room: lawn patio greenhouse shed pool_area kitchen
  surface: potting_bench table sprinkler barbecue oven fountain
  item: trowel hose watering_can sun_hat mug glass book
  door: pool_gate side_gate shed_door
  person: user sam ana gardener
street:
  room: square market bus_stop alley bakery
  surface: bench fruit_stall street_lamp litter_bin ticket_machine postbox
  item: letter crate flyer lunch_bag umbrella
  door: alley_gate bakery_door
  person: user baker officer_diaz mo
