# Mixed. A long platform beside the tracks, a concourse and a forecourt.
robot: [12, 6]
ground:
  rooms: {platform: [0, 9, 24, 12], tracks: [0, 12, 24, 13.5], concourse: [8, 3.5, 16, 9], ticket_office: [3.5, 3.5, 8, 9],
          waiting_room: [16, 5, 22, 9], forecourt: [[6, 0], [16, 0], [16, 3.5], [4, 3.5]], lost_property_office: [16, 0.5, 20.5, 5]}
  open: [platform, tracks, forecourt]
  keepout: [tracks]
  ways: [[12, 3.5, 2.6], [10.2, 9, 1.6], [13.8, 9, 1.6], [16, 7]]
  doors: {ticket_office_door: [8, 6, open], waiting_room_door: [20, 9, open], lost_property_door: [16, 2, locked]}
  surfaces: {ticket_counter: [4.1, 6, 90], platform_bench: [2, 9.6], parcel_trolley: [22.8, 9.6], newsstand: [14.6, 4.1],
             window_seat: [19, 5.6], taxi_rank_bench: [9, 0.6], storage_shelf: [19.9, 2.5, 90]}
  appliances: {departure_board: [8.6, 8.3, "on"], vending_machine: [21.4, 6.5, full], ticket_machine: [6.5, 2.9, "on"]}
items: {office_key: ticket_counter, timetable: newsstand, signal_flag: platform_bench, megaphone: parcel_trolley,
        railcard: window_seat, violin: storage_shelf, first_aid_kit: taxi_rank_bench}
keys: {lost_property_door: office_key}
people: {user: concourse, gareth: platform, lucia: ticket_office, sanjay: waiting_room}
aliases: {concourse: [main hall], megaphone: [loudhailer], ticket_office: [booking office]}
