"""One recording, written out in every format, for the tests and the benchmark of the readers."""

import io
import json
from typing import NamedTuple

import docx
import pandas as pd

SENTENCES = ("Good morning, Mr. Müller.", "None of the 5 refunds arrived.", "I will check that now.")


class Word(NamedTuple):
    text: str
    start: float
    end: float


class Turn(NamedTuple):
    speaker: int
    text: str
    start: float
    end: float
    words: list[Word]


def conversation(sentences=SENTENCES):
    turns, now = [], 0.0
    for index, sentence in enumerate(sentences):
        words = [Word(word, now + at / 2, now + at / 2 + 0.5) for at, word in enumerate(sentence.split())]
        turns.append(Turn(index % 2, sentence, now, words[-1].end, words))
        now = words[-1].end + 1
    return turns


def full(turns):
    return " ".join(turn.text for turn in turns)


def spoken(turns):
    return [(turn, word) for turn in turns for word in turn.words]


def ms(seconds):
    return round(seconds * 1000)


def clock(seconds, mark="."):
    return f"{int(seconds // 3600):02}:{int(seconds % 3600 // 60):02}:{seconds % 60:06.3f}".replace(".", mark)


def timed(word, key="word", **more):
    return {key: word.text, "start": word.start, "end": word.end, **more}


def lines(objects):
    return "\n".join(json.dumps(item, ensure_ascii=False) for item in objects) + "\n"


def whisper(turns):
    segments = [timed(turn, "text", words=[timed(word) for word in turn.words]) for turn in turns]
    return {"text": " " + full(turns), "segments": segments, "language": "en"}


def whisperx(turns):
    segments = [timed(t, "text", speaker=f"SPEAKER_0{t.speaker}", words=[timed(w) for w in t.words]) for t in turns]
    return {"segments": segments, "word_segments": [timed(word) for _, word in spoken(turns)]}


def whisper_cpp(turns):
    return {"transcription": [{"text": f" {t.text}", "offsets": {"from": ms(t.start), "to": ms(t.end)}} for t in turns]}


def openai(turns):
    words = [timed(word._replace(text=word.text.strip(".,"))) for _, word in spoken(turns)]
    return {"task": "transcribe", "text": full(turns), "segments": None, "words": words}


def google(turns):
    def word(item, **more):
        return {"word": item.text, "startTime": f"{item.start}s", "endTime": f"{item.end}s", **more}

    results = [{"alternatives": [{"transcript": t.text, "words": [word(w) for w in t.words]}]} for t in turns]
    again = [word(item, speakerTag=turn.speaker + 1) for turn, item in spoken(turns)]
    return {"results": [*results, {"alternatives": [{"words": again}]}]}


def google_v2(turns):
    return {"done": True, "response": {"results": {"gs://b/call.wav": {"inlineResult": {"transcript": google(turns)}}}}}


def amazon(turns):
    items = [
        {
            "type": "pronunciation",
            "start_time": str(w.start),
            "end_time": str(w.end),
            "speaker_label": f"spk_{t.speaker}",
        }
        | {"alternatives": [{"content": w.text, "confidence": "0.9"}]}
        for t, w in spoken(turns)
    ]
    return {"status": "COMPLETED", "results": {"transcripts": [{"transcript": full(turns)}], "items": items}}


def call_analytics(turns):
    def item(part):
        return {"Content": part.text, "BeginOffsetMillis": ms(part.start), "EndOffsetMillis": ms(part.end)}

    roles = ("AGENT", "CUSTOMER")
    return {
        "Transcript": [item(t) | {"ParticipantRole": roles[t.speaker], "Items": [*map(item, t.words)]} for t in turns]
    }


def azure_batch(turns):
    phrases = [
        {"recognitionStatus": "Success", "channel": t.speaker, "offsetInTicks": t.start * 1e7}
        | {"durationInTicks": (t.end - t.start) * 1e7, "nBest": [{"display": t.text, "lexical": t.text.lower()}]}
        for t in sorted(turns, key=lambda turn: turn.speaker)
    ]
    return {"combinedRecognizedPhrases": [], "recognizedPhrases": phrases}


def azure_fast(turns):
    phrases = [{"text": t.text, "speaker": t.speaker, "offsetMilliseconds": ms(t.start)} for t in turns]
    return {"combinedPhrases": [{"text": full(turns)}], "phrases": phrases}


def azure_real_time(turns):
    return [{"Id": str(t.start), "RecognitionStatus": 0, "DisplayText": t.text, "Offset": t.start * 1e7} for t in turns]


def deepgram(turns):
    def channel(own):
        words = [timed(w._replace(text=w.text.lower()), punctuated_word=w.text) for _, w in spoken(own)]
        return {"alternatives": [{"transcript": full(own), "words": words}]}

    return {"results": {"channels": [channel(turns[0::2]), channel(turns[1::2])]}}


def assemblyai(turns):
    words = [
        {"text": w.text, "start": ms(w.start), "end": ms(w.end), "speaker": "AB"[t.speaker]} for t, w in spoken(turns)
    ]
    return {"id": "1", "status": "completed", "error": None, "audio_url": "a.wav", "text": full(turns), "words": words}


def speechmatics(turns):
    results = [
        {"type": "word", "start_time": w.start, "end_time": w.end}
        | {"alternatives": [{"content": w.text, "speaker": f"S{t.speaker + 1}"}]}
        for t, w in spoken(turns)
    ]
    return {"format": "2.9", "job": {"id": "1"}, "results": results}


def rev_ai(turns):
    def elements(word):
        return [
            {"type": "text", "value": word.text, "ts": word.start, "end_ts": word.end},
            {"type": "punct", "value": " "},
        ]

    return {
        "monologues": [{"speaker": t.speaker, "elements": [e for w in t.words for e in elements(w)]} for t in turns]
    }


def elevenlabs(turns):
    space = {"text": " ", "type": "spacing"}
    words = [e for t, w in spoken(turns) for e in (timed(w, "text", type="word", speaker_id=f"s{t.speaker}"), space)]
    return {"language_code": "eng", "language_probability": 1, "text": full(turns), "words": words}


def vosk(turns):
    return "".join(json.dumps({"result": [*map(timed, t.words)], "text": t.text}, indent=1) for t in turns)


def yandex_v2(turns):
    chunks = [
        {"alternatives": [{"text": t.text, "words": [{"word": w.text, "startTime": f"{w.start}s"} for w in t.words]}]}
        | {"channelTag": str(t.speaker + 1)}
        for t in turns
    ]
    return {"done": True, "id": "1", "response": {"chunks": chunks}}


def yandex_v3(turns):
    def events(index, text):
        final = {"audioCursors": {"finalIndex": str(index)}, "final": {"alternatives": [{"text": text.lower()}]}}
        return final, {
            "finalRefinement": {"finalIndex": str(index), "normalizedText": {"alternatives": [{"text": text}]}}
        }

    return lines({"result": event} for index, turn in enumerate(turns) for event in events(index, turn.text))


def seglst(turns):
    return [{"session_id": "call", "words": t.text, "speaker": t.speaker, "start_time": str(t.start)} for t in turns]


def srt(turns):
    return "".join(f"{n}\n{clock(t.start, ',')} --> {clock(t.end, ',')}\n{t.text}\n\n" for n, t in enumerate(turns, 1))


def vtt(turns):
    return "WEBVTT\n\n" + "".join(
        f"{clock(t.start)} --> {clock(t.end)}\n<v S{t.speaker}>{t.text}</v>\n\n" for t in turns
    )


def otter(turns):
    body = "".join(f"Speaker {t.speaker + 1}  {clock(t.start)[:8]}  \n{t.text}\n\n" for t in turns)
    return body + "Transcribed by https://otter.ai\n"


def word_document(turns):
    document = docx.Document()
    end = document.add_paragraph()  # inserting before it takes constant time, and appending does not
    headed = (f"{clock(t.start)[:8]} Speaker {t.speaker + 1}\n{t.text}" for t in turns)
    for paragraph in ("Audio file", "call.mp3", "Transcript", *headed):
        end.insert_paragraph_before(paragraph)
    return saved(document.save)


def nlp(turns):
    rows = (f"{w.text}|{t.speaker}|{w.start}|{w.end}||LC|[]\n" for t, w in spoken(turns))
    return "token|speaker|ts|endTs|punctuation|case|tags\n" + "".join(rows)


def saved(save):
    buffer = io.BytesIO()
    save(buffer)
    return buffer.getvalue()


def table(turns):
    return pd.DataFrame({"id": [f"clip_{n}" for n in range(len(turns))], "text": [turn.text for turn in turns]})


# Each file holds the conversation as one recording.
RECORDINGS = {
    **{
        f"{writer.__name__}.json": writer
        for writer in (
            *(
                whisper,
                whisperx,
                whisper_cpp,
                openai,
                google,
                google_v2,
                amazon,
                call_analytics,
                azure_batch,
                azure_fast,
            ),
            *(
                azure_real_time,
                deepgram,
                assemblyai,
                speechmatics,
                rev_ai,
                elevenlabs,
                vosk,
                yandex_v2,
                yandex_v3,
                seglst,
            ),
        )
    },
    "whisper.tsv": lambda turns: (
        "start\tend\ttext\n" + "".join(f"{ms(t.start)}\t{ms(t.end)}\t{t.text}\n" for t in turns)
    ),
    "call.srt": srt,
    "call.vtt": vtt,
    "call.txt": lambda turns: "\n".join(turn.text for turn in turns),
    "otter.txt": otter,
    "labels.txt": lambda turns: "".join(f"{('Agent', 'Ann Lee')[t.speaker]}: {t.text}\n" for t in turns),
    "call.docx": word_document,
    "call.nlp": nlp,
    "call.stm": lambda turns: "".join(f"call 1 s{t.speaker} {t.start} {t.end} {t.text}\n" for t in turns),
    "call.ctm": lambda turns: "".join(f"call 1 {w.start} 0.5 {w.text} 0.9\n" for _, w in spoken(turns)),
    "call.rttm": lambda turns: "".join(
        f"LEXEME call 1 {w.start} 0.5 {w.text} lex s{t.speaker} <NA>\n" for t, w in spoken(turns)
    ),
}

# Each file holds a recording per turn.
SETS = {
    "text": lambda turns: "".join(f"clip_{n} {t.text}\n" for n, t in enumerate(turns)),
    "set.trn": lambda turns: "".join(f"{t.text} (clip_{n})\n" for n, t in enumerate(turns)),
    "hypo.word": lambda turns: "".join(f"{t.text} (None-{n})\n" for n, t in reversed([*enumerate(turns)])),
    "nemo.json": lambda turns: lines(
        {"audio_filepath": f"clip_{n}.wav", "pred_text": t.text} for n, t in enumerate(turns)
    ),
    "set.jsonl": lambda turns: lines({"id": f"clip_{n}", "text": t.text} for n, t in enumerate(turns)),
    "common_voice.tsv": lambda turns: (
        "client_id\tpath\tsentence\n" + "".join(f"c{t.speaker}\tclip_{n}.mp3\t{t.text}\n" for n, t in enumerate(turns))
    ),
    "set.csv": lambda turns: table(turns).to_csv(index=False),
    "set.xlsx": lambda turns: saved(lambda file: table(turns).to_excel(file, index=False)),
    "set.parquet": lambda turns: saved(table(turns).to_parquet),
}

WRITERS = RECORDINGS | SETS


def write(name, turns):
    content = WRITERS[name](turns)
    if isinstance(content, dict | list):
        content = json.dumps(content, ensure_ascii=False)
    return content.encode() if isinstance(content, str) else content
