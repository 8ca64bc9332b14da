rosbag2_bagfile_information:
  compression_format: ''
  compression_mode: ''
  custom_data:
    agentos_bag_version: '1'
  duration:
    nanoseconds: 13880000000
  files:
  - duration:
      nanoseconds: 13880000000
    message_count: 122
    path: trace_0.mcap
    starting_time:
      nanoseconds_since_epoch: 0
  message_count: 122
  relative_file_paths:
  - trace_0.mcap
  ros_distro: jazzy
  starting_time:
    nanoseconds_since_epoch: 0
  storage_identifier: mcap
  topics_with_message_count:
  - message_count: 1
    topic_metadata:
      name: /trace/site
      offered_qos_profiles: ''
      serialization_format: cdr
      type: agentos_interfaces/msg/Site
      type_description_hash: RIHS01_66ad46794a2f437edc5b8ac40ff9a0dd42a39ee51affc84156990988fdfc8b35
  - message_count: 1
    topic_metadata:
      name: /trace/map
      offered_qos_profiles: ''
      serialization_format: cdr
      type: nav_msgs/msg/OccupancyGrid
      type_description_hash: RIHS01_8d348150c12913a31ee0ec170fbf25089e4745d17035792a1ba94d6f0bc0cfc7
  - message_count: 71
    topic_metadata:
      name: /trace/truth
      offered_qos_profiles: ''
      serialization_format: cdr
      type: agentos_interfaces/msg/Belief
      type_description_hash: RIHS01_de7e2837924b4f3dae706395e3ee17d7eb3f71a91467b88372828ba6fa3ee07a
  - message_count: 5
    topic_metadata:
      name: /trace/belief
      offered_qos_profiles: ''
      serialization_format: cdr
      type: agentos_interfaces/msg/Belief
      type_description_hash: RIHS01_de7e2837924b4f3dae706395e3ee17d7eb3f71a91467b88372828ba6fa3ee07a
  - message_count: 1
    topic_metadata:
      name: /trace/request
      offered_qos_profiles: ''
      serialization_format: cdr
      type: agentos_interfaces/msg/Request
      type_description_hash: RIHS01_bf74fba7b598830f51a1e5dbf143dbdfad44d76122e4e9dce2ed41ae6fbc6ea9
  - message_count: 10
    topic_metadata:
      name: /trace/observation
      offered_qos_profiles: ''
      serialization_format: cdr
      type: agentos_interfaces/msg/Observation
      type_description_hash: RIHS01_8792bce5475c91c5a40edadc5569761882280a4ab01d22d75d1372d1c111b30b
  - message_count: 10
    topic_metadata:
      name: /trace/verification
      offered_qos_profiles: ''
      serialization_format: cdr
      type: agentos_interfaces/msg/Verification
      type_description_hash: RIHS01_835c666f4ce7642da2b377ebfef653df0690438535aa8695f33eefa2f979fb0f
  - message_count: 15
    topic_metadata:
      name: /trace/event
      offered_qos_profiles: ''
      serialization_format: cdr
      type: agentos_interfaces/msg/Event
      type_description_hash: RIHS01_6632ffe61b7d2e869dd35d970af839777fe8b256762d066914c572fe738f09f6
  - message_count: 2
    topic_metadata:
      name: /trace/command/follow
      offered_qos_profiles: ''
      serialization_format: cdr
      type: agentos_interfaces/msg/Follow
      type_description_hash: RIHS01_47c357310e19b48af54f5ea79106cb8f03ecaee7e9adbed8cc74ade60b9a50ac
  - message_count: 3
    topic_metadata:
      name: /trace/report
      offered_qos_profiles: ''
      serialization_format: cdr
      type: agentos_interfaces/msg/Report
      type_description_hash: RIHS01_929cb1d15c89e8521b7befed30b5466d87e364ffa8882710479fb31302efd522
  - message_count: 1
    topic_metadata:
      name: /trace/command/ask
      offered_qos_profiles: ''
      serialization_format: cdr
      type: agentos_interfaces/msg/Ask
      type_description_hash: RIHS01_81b4feb2c601632662b200d55c1bfecf4c62e710c2087eb0618cda601067c98c
  - message_count: 1
    topic_metadata:
      name: /trace/memory
      offered_qos_profiles: ''
      serialization_format: cdr
      type: agentos_interfaces/msg/MemoryInput
      type_description_hash: RIHS01_9c0288ea8c830c787ab0577844f65f3270694fb6843baf7b32f0913b205cad79
  - message_count: 1
    topic_metadata:
      name: /trace/result
      offered_qos_profiles: ''
      serialization_format: cdr
      type: agentos_interfaces/msg/TaskResult
      type_description_hash: RIHS01_af970548e5bee6a4288a62c5e4c04115c136ab30d2a110ecafdbc40cf3774412
  version: 8
