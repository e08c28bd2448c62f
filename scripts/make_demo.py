"""Make the demo: speak invented lines, degrade the audio, and transcribe it with three real recognizers.

    pip install piper-tts scipy torch transformers    # ffmpeg must be on the PATH
    python scripts/make_demo.py

None of these is a dependency of the product. The models are downloaded on first use.
"""

from __future__ import annotations

import csv
import json
import re
import shutil
import subprocess
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from piper import PiperVoice
from scipy import signal
from transformers import pipeline

Samples = NDArray[np.float32]

OUT = Path(__file__).parents[1] / "wer_core" / "demo" / "files"
RATE = 16_000
VOICES = {
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "cori": "en/en_GB/cori/high/en_GB-cori-high.onnx",
}
CONDITIONS = ("clean", "noisy", "telephone")
WHISPERS = ("openai/whisper-tiny", "openai/whisper-base")
WAV2VEC2 = "facebook/wav2vec2-base-960h"
TWO_FORMS = re.compile(r"\{(.*?)\|(.*?)\}")
PAUSE = np.zeros(RATE * 2 // 5, np.float32)


@dataclass(frozen=True)
class Turn:
    speaker: str
    voice: str
    line: str


@dataclass(frozen=True)
class Recording:
    id: str
    domain: str
    condition: str
    turns: tuple[Turn, ...]

    @property
    def audio(self) -> Path:
        return OUT / "audio" / f"{self.id}.mp3"


def recordings() -> Iterator[Recording]:
    """Every voice meets every condition equally often, so that neither explains the other's errors."""
    script = tomllib.loads(Path(__file__).with_name("demo_lines.toml").read_text("utf-8"))
    voices = list(VOICES)
    for domain, lines in script["utterances"].items():
        for n, line in enumerate(lines):
            yield Recording(f"{domain}-{n + 1:02}", domain, CONDITIONS[n % 3], (Turn("", voices[n // 3 % 3], line),))
    for n, call in enumerate(script["calls"]):
        cast = list(zip(call["speakers"], ("john", "cori") if n % 2 else ("ljspeech", "john"), strict=True))
        turns = tuple(Turn(*cast[i % 2], line) for i, line in enumerate(call["turns"]))
        yield Recording(f"dialogue-{n + 1:02}", call["domain"], CONDITIONS[n % 3], turns)


@cache
def piper(voice: str) -> PiperVoice:
    model, config = (hf_hub_download("rhasspy/piper-voices", VOICES[voice] + end) for end in ("", ".json"))
    return PiperVoice.load(model, config)


def speak(turn: Turn) -> Samples:
    voice = piper(turn.voice)
    chunks = [chunk.audio_float_array for chunk in voice.synthesize(TWO_FORMS.sub(r"\2", turn.line))]
    return signal.resample_poly(np.concatenate(chunks), RATE, voice.config.sample_rate)


def mix(speech: Samples, noise: Samples, snr_db: float) -> Samples:
    return speech + noise * speech.std() / noise.std() / 10 ** (snr_db / 20)


def degrade(speech: Samples, condition: str, crowd: Samples, random: np.random.Generator) -> Samples:
    hiss = random.standard_normal(len(speech))
    if condition == "noisy":
        babble = sum(np.resize(np.roll(crowd, random.integers(len(crowd))), len(speech)) for _ in range(8))
        speech = mix(mix(speech, babble, snr_db=8), hiss, snr_db=20)
    elif condition == "telephone":
        band = signal.butter(6, (300, 3400), "bandpass", fs=RATE, output="sos")
        speech = signal.sosfilt(band, mix(speech, hiss, snr_db=18))
    return (0.8 * speech / np.abs(speech).max()).astype(np.float32)


def encode(samples: Samples, recording: Recording) -> None:
    quality = "-ar 8000 -b:a 16k" if recording.condition == "telephone" else "-b:a 32k"
    command = f"ffmpeg -v error -f f32le -ar {RATE} -i - {quality} -fflags +bitexact".split()
    subprocess.run([*command, recording.audio], input=samples.tobytes(), check=True)


def write_reference(recording: Recording, spoken: list[Samples]) -> None:
    """Plain text for an utterance, and SegLST for a call, which has speakers and times."""
    texts = [TWO_FORMS.sub(r"\1", turn.line) for turn in recording.turns]
    path = OUT / "reference" / recording.id
    if len(texts) == 1:
        path.with_suffix(".txt").write_text(texts[0] + "\n", "utf-8")
        return
    ends = np.cumsum([len(PAUSE) + len(samples) for samples in spoken])
    segments = [
        {
            "session_id": recording.id,
            "speaker": turn.speaker,
            "start_time": round((end - len(samples)) / RATE, 2),
            "end_time": round(end / RATE, 2),
            "words": text,
        }
        for turn, text, samples, end in zip(recording.turns, texts, spoken, ends.tolist(), strict=True)
    ]
    path.with_suffix(".json").write_text(json.dumps(segments, indent=1) + "\n", "utf-8")


def record(plan: list[Recording]) -> None:
    onnxruntime.set_seed(0)
    random = np.random.default_rng(0)
    spoken = [[speak(turn) for turn in recording.turns] for recording in plan]
    crowd = np.concatenate([turns[0] for turns in spoken])[::-1]  # backwards, so that the babble holds no words
    with (OUT / "conditions.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["recording", "duration", "condition", "domain", "voice"])
        for recording, turns in zip(plan, spoken, strict=True):
            speech = np.concatenate([part for samples in turns for part in (PAUSE, samples)] + [PAUSE])
            encode(degrade(speech, recording.condition, crowd, random), recording)
            write_reference(recording, turns)
            voice = recording.turns[0].voice if len(turns) == 1 else "two voices"
            table.writerow([recording.id, round(len(speech) / RATE, 2), recording.condition, recording.domain, voice])


def transcribe(model: str, plan: list[Recording], **options: object) -> Iterator[tuple[str, str, list[dict]]]:
    """Each recording's id, text and timed words. The recognizer hears the same compressed file as the user."""
    recognizer = pipeline("automatic-speech-recognition", model)
    for recording in plan:
        print(model, recording.id, flush=True)
        result = recognizer(str(recording.audio), return_timestamps="word", **options)
        words = [
            {"word": chunk["text"].strip(), "start": round(start, 2), "end": round(end or start, 2)}
            for chunk in result["chunks"]
            for start, end in [chunk["timestamp"]]
        ]
        yield recording.id, result["text"].strip(), words


def main() -> None:
    shutil.rmtree(OUT, ignore_errors=True)
    for folder in ("audio", "reference", *(Path(model).name for model in WHISPERS)):
        (OUT / folder).mkdir(parents=True)
    plan = list(recordings())
    record(plan)
    for model in WHISPERS:
        for name, text, words in transcribe(model, plan, generate_kwargs={"language": "en", "num_beams": 1}):
            reply = json.dumps({"language": "english", "text": text, "words": words}, ensure_ascii=False)
            (OUT / Path(model).name / f"{name}.json").write_text(reply + "\n", "utf-8")
    rows = [
        f"{name} 1 {word['start']:.2f} {word['end'] - word['start']:.2f} {word['word']}\n"
        for name, _, words in transcribe(WAV2VEC2, plan)
        for word in words
    ]
    (OUT / f"{Path(WAV2VEC2).name}.ctm").write_text("".join(rows), "utf-8")


if __name__ == "__main__":
    main()
