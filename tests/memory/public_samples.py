"""Made-up downloads, each in the format that its set is published in."""

import json

import imageio_ffmpeg
from PIL import Image


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")


def image(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (16, 16), "teal").save(path)


def video(path, seconds=2):
    path.parent.mkdir(parents=True, exist_ok=True)
    film = imageio_ffmpeg.write_frames(str(path), (16, 16), fps=12)
    film.send(None)
    for number in range(12 * seconds):
        film.send(bytes([number * 10 % 256]) * 16 * 16 * 3)
    film.close()


def locomo(folder):
    photo = {"img_url": ["unused"], "blip_caption": "a red kayak", "query": "ANNOTATION"}
    conversation = {
        "speaker_a": "Ines",
        "speaker_b": "Tomas",
        "session_10_date_time": "12:05 am on 3 July, 2022",
        "session_10": [{"speaker": "Tomas", "dia_id": "D10:1", "text": "I took up the oboe."}],
        "session_2_date_time": "4:10 pm on 9 March, 2022",
        "session_2": [{"speaker": "Ines", "dia_id": "D2:1", "text": "I bought a boat!", **photo}],
        "session_11_date_time": "1:00 pm on 4 July, 2022",
    }
    questions = [
        ("What did Ines buy?", 4, ["D:2:01"], {"answer": "GOLD kayak"}),
        ("When did Tomas take up the oboe?", 2, ["D10:1; D2:1", "D7:7"], {"answer": 2022}),
        ("What did Tomas buy?", 5, ["D2:1"], {"adversarial_answer": "ANNOTATION"}),
    ]
    qa = [
        {"question": text, "category": category, "evidence": evidence, **answer}
        for text, category, evidence, answer in questions
    ]
    sample = {"sample_id": "conv-1", "conversation": conversation, "qa": qa}
    write(folder / "locomo10.json", [sample | {"observation": {"session_2": "ANNOTATION"}}])


def openeqa(folder):
    asked = {"question": "Where is the lamp?", "answer": "GOLD desk", "question_id": "1"}
    tours = ("hm3d-v0/000-hm3d-Abc", "scannet-v0/002-scannet-scene0001_00")
    questions = [asked | {"category": "object localization", "episode_history": t} for t in tours]
    write(folder / "data/open-eqa-v0.json", questions)
    for number in range(30):
        image(folder / "data/frames" / tours[0] / f"{number:05}-rgb.png")
    write(folder / "data/frames" / tours[0] / "00000-depth.png", "not read")


def mem_gallery(folder):
    photo = {
        "image_id": ["D1:IMG_001"],
        "input_image": ["../image/Ferns/D1_IMG_001.jpg"],
        "image_caption": ["A fern in a pot."],
    }
    rounds = [
        {"round": "D1:1", "user": "What is this plant?", "assistant": "A maidenhair.", **photo},
        {"round": "D1:2", "user": "Does it like sun?", "assistant": "It likes shade."},
    ]
    shown = {"question_image": "../image/Ferns/QA_IMG_001.png", "image_caption": "A green fern."}
    questions = [
        {"point": "VS", "question": "Which is alike?", "answer": "GOLD", "clue": ["D1:1"], **shown},
        {"point": "AR", "question": "What did it cost?", "answer": "Not mentioned.", "clue": []},
    ]
    sessions = [{"session_id": "D1", "date": "2024-06-03", "dialogues": rounds}]
    scenario = {
        "character_profile": {"name": "Ines", "persona_summary": "ANNOTATION"},
        "multi_session_dialogues": sessions,
        "human-annotated QAs": questions,
    }
    write(folder / "data/dialog/Ferns.json", scenario)
    image(folder / "data/image/Ferns/D1_IMG_001.jpg")
    image(folder / "data/image/Ferns/QA_IMG_001.png")


def next_qa(folder):
    write(
        folder / "dataset/nextqa/val.csv",
        "video,frame_count,width,height,question,answer,qid,type,a0,a1,a2,a3,a4\n"
        "77,24,16,16,why is the lamp lit,1,0,CW,broken,it is dark,a party,a test,by chance\n"
        "77,24,16,16,what happens to the lamp at the end,4,1,TP,falls,spins,dims,goes,glows\n",
    )
    video(folder / "NExTVideo/0001/77.mp4")


def egolife(folder):
    choices = {f"choice_{letter}": f"Guest {letter}" for letter in "abcd"}
    hints = {"keywords": "ANNOTATION", "reason": "ANNOTATION", "trigger": "ANNOTATION"}
    questions = [
        {"ID": "1", "query_time": {"date": day, "time": "11200010"}, "type": kind, "answer": answer}
        | {"question": "Who has the ladder?", **choices, **hints}
        for day, kind, answer in (("DAY2", "TaskMaster", "C"), ("Day1", "EntityLog", "B"))
    ]
    write(folder / "EgoLifeQA/EgoLifeQA_A1_JAKE.json", questions)
    write(
        folder / "EgoLifeCap/Transcript/A1_JAKE/DAY1/A1_JAKE_DAY1_11000000.srt",
        "1\n00:10:05,200 --> 00:10:06,000\nInes: 梯子在我这里\nInes: I have the ladder.\n\n"
        "2\n00:11:00,000 --> 00:11:01,000\n\n"
        "3\n00:40:00,000 --> 00:40:02,000\nTomas: 我借走梯子\nTomas: I borrowed the ladder.\n",
    )
    write(folder / "EgoLifeCap/DenseCaption/A1_JAKE/DAY1/A1_JAKE_DAY1_11000000.srt", "ANNOTATION")
    video(folder / "A1_JAKE/DAY1/DAY1_A1_JAKE_11093000.mp4")
    write(folder / "A1_JAKE/DAY3/DAY3_A1_JAKE_11000000.mp4", "after the last question, so not read")


SAMPLES = {
    "locomo": locomo,
    "openeqa": openeqa,
    "mem-gallery": mem_gallery,
    "next-qa": next_qa,
    "egolife": egolife,
}
