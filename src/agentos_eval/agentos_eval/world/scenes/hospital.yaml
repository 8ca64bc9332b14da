# Indoor. Two floors and an elevator; the pharmacy is locked.
robot: [3.5, 2]
elevator: [8.5, 9]
ground:
  rooms: {reception: [0, 0, 7, 5.5], waiting_room: [0, 5.5, 7, 10], corridor: [7, 0, 10, 10],
          pharmacy: [10, 0, 16, 4.5], treatment_room: [10, 4.5, 16, 10]}
  ways: [[7, 3, 2.4], [4.5, 5.5, 2.4]]
  doors: {pharmacy_door: [10, 2.5, locked], treatment_room_door: [10, 6, open]}
  surfaces: {front_desk: [1.5, 0.6], magazine_table: [1.5, 9.4], dispensing_counter: [15.4, 2, 90],
             instrument_trolley: [13, 9.4], examination_couch: [15.4, 6.5, 90]}
  appliances: {water_cooler: [6.4, 9.4, full], steriliser: [15.4, 9.4, "off"]}
first:
  rooms: {landing: [7, 3, 10, 10], ward: [0, 3, 7, 10], staff_room: [10, 5, 16, 10]}
  ways: [[7, 5, 2]]
  blocks: [[0, 5.2, 2, 6.1], [0, 7.6, 2, 8.5]]
  doors: {staff_room_door: [10, 6.3, open]}
  surfaces: {bedside_table: [3.5, 9.4], linen_shelf: [3.5, 3.6], lunch_table: [15.4, 7.5, 90]}
  appliances: {microwave: [12.5, 9.4, "off"]}
items: {pharmacy_key: front_desk, stethoscope: instrument_trolley, clipboard: examination_couch,
        thermometer: bedside_table, blanket: linen_shelf, bandages: dispensing_counter, pager: lunch_table}
keys: {pharmacy_door: pharmacy_key}
people: {user: reception, doctor_okafor: treatment_room, amara: ward, felix: waiting_room}
aliases: {waiting_room: [waiting area], staff_room: [break room], pager: [bleeper], front_desk: [admissions desk]}
