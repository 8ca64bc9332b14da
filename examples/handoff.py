"""Two robots, each on its own ROS nodes: a Go2 does what it can, and a wheeled base the rest."""

import sys

import agentos

SENTENCE = "bring me the book and the kettlebell"


def show(event: agentos.Event) -> None:
    if event.phase in ("goal", "step", "help"):
        print(f"  {event.phase:<5}", event.text.splitlines()[0])


def main() -> int:
    print(f"/dog, a Go2 with an arm: {SENTENCE}")
    with agentos.simulate("flat", ros=True, name="dog") as dog:
        first = dog.run(SENTENCE, on_event=show)
    print(f"{first.outcome}: {first.message}\n")
    if not first.handoff:
        return first.exit_code

    print(f"/cart, a wheeled base that people load, takes up {first.handoff}")
    settings = {"name": "cart", "profile": "diffdrive", "continues": first.run_dir}
    with agentos.simulate("flat", ros=True, **settings) as cart:
        second = cart.run(handoff=first.handoff, on_event=show)
    print(f"{second.outcome}: {second.message}")
    return second.exit_code


if __name__ == "__main__":
    sys.exit(main())
