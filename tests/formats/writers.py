"""One recording, written out in every format, for the tests and the benchmark of the readers."""

import io
import json
from itertools import starmap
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


def ibm(turns):
    def result(turn):
        times = [list(word) for word in turn.words]
        return {"final": True, "alternatives": [{"transcript": f"{turn.text} ", "timestamps": times}]}

    labels = [{"from": w.start, "to": w.end, "speaker": t.speaker} for t, w in spoken(turns)]
    return {"result_index": 0, "results": [*map(result, turns)], "speaker_labels": labels}


def ibm_job(turns):
    return {"id": "1", "status": "completed", "results": [ibm(turns)]}


def gladia_utterance(turn):
    return timed(turn, "text", channel=0, speaker=turn.speaker, words=[timed(word) for word in turn.words])


def gladia(turns):
    found = {"full_transcript": full(turns), "utterances": [*map(gladia_utterance, turns)]}
    return {"id": "1", "status": "done", "error_code": None, "result": {"transcription": found}}


def health_scribe(turns):
    segments = [
        {"Content": t.text, "BeginAudioTime": t.start, "EndAudioTime": t.end}
        | {"ParticipantDetails": {"ParticipantRole": ("CLINICIAN_0", "PATIENT_0")[t.speaker]}}
        for t in turns
    ]
    return {"Conversation": {"TranscriptSegments": segments}}


def assemblyai_sentences(turns):
    sentences = [{"text": t.text, "start": ms(t.start), "end": ms(t.end), "speaker": "AB"[t.speaker]} for t in turns]
    return {"id": "1", "confidence": 0.9, "audio_duration": turns[-1].end, "sentences": sentences}


def dashscope(turns):
    def channel(index, own):
        sentences = [{"text": t.text, "begin_time": ms(t.start), "end_time": ms(t.end)} for t in own]
        return {"channel_id": index, "text": full(own), "sentences": sentences}

    return {"transcripts": [channel(0, turns[0::2]), channel(1, turns[1::2])]}


def tbank(turns):
    results = [
        {"alternatives": [{"transcript": t.text}], "channel": t.speaker}
        | {"start_time": f"{t.start}s", "end_time": f"{t.end}s"}
        for t in sorted(turns, key=lambda turn: turn.speaker)
    ]
    return {"results": results}


def salute_speech(turns):
    def best(turn):
        return {
            "text": turn.text.lower(),
            "normalized_text": turn.text,
            "start": f"{turn.start}s",
            "end": f"{turn.end}s",
        }

    return [{"results": [best(turn)], "eou": True, "channel": turn.speaker} for turn in turns]


def funasr(turns):
    sentences = [
        {"text": t.text, "start": ms(t.start), "end": ms(t.end), "spk": t.speaker}
        | {"timestamp": [[ms(w.start), ms(w.end)] for w in t.words]}
        for t in turns
    ]
    return [{"key": "call", "text": full(turns), "sentence_info": sentences}]


def segments(turns):
    return [
        {"speaker": t.speaker, "start_time": clock(t.start), "end_time": clock(t.end), "text": t.text} for t in turns
    ]


def label_studio_task(name, turns):
    def region(turn, kind, **value):
        value |= {"start": turn.start, "end": turn.end}
        return {"id": str(turn.start), "from_name": kind, "type": kind, "value": value}

    result = [
        item
        for t in reversed(turns)
        for item in (region(t, "labels", labels=[f"Speaker {t.speaker}"]), region(t, "textarea", text=[t.text]))
    ]
    return {"data": {"audio": f"/data/upload/1/0a1b2c3d-{name}.wav"}, "annotations": [{"result": result}]}


def versions(turns):
    """Each turn as a stream sends it: its index, its first word as a partial result, and then all of it."""
    for index, turn in enumerate(turns):
        yield index, turn._replace(text=turn.words[0].text, end=turn.words[0].end, words=turn.words[:1]), False
        yield index, turn, True


def ibm_stream(turns):
    def message(index, turn, is_final):
        return {"result_index": index, "results": [ibm([turn])["results"][0] | {"final": is_final}]}

    return [
        {"state": "listening"},
        *starmap(message, versions(turns)),
        {"speaker_labels": ibm(turns)["speaker_labels"]},
    ]


def amazon_stream(turns):
    def event(index, turn, is_final):
        items = [
            {"Content": w.text, "StartTime": w.start, "EndTime": w.end, "Speaker": str(turn.speaker)}
            for w in turn.words
        ]
        result = {"ResultId": f"r{index}", "IsPartial": not is_final, "StartTime": turn.start, "EndTime": turn.end}
        return {"Transcript": {"Results": [result | {"Alternatives": [{"Transcript": turn.text, "Items": items}]}]}}

    return [{"Transcript": {"Results": []}}, *starmap(event, versions(turns))]


def assemblyai_v2(turns):
    return [
        {"message_type": "FinalTranscript" if is_final else "PartialTranscript", "text": t.text}
        | {"audio_start": ms(t.start), "audio_end": ms(t.end), "words": assemblyai([t])["words"]}
        for _, t, is_final in versions(turns)
    ]


def assemblyai_v3(turns):
    events = [{"type": "Begin", "id": "1"}]
    for index, t, is_final in versions(turns):
        turn = {"type": "Turn", "turn_order": index, "end_of_turn": is_final, "words": assemblyai([t])["words"]}
        events.append(turn | {"transcript": t.text.lower(), "turn_is_formatted": False})
        events += [turn | {"transcript": t.text, "turn_is_formatted": True}] * is_final
    return events


def deepgram_stream(turns):
    return [
        {"type": "Results", "is_final": is_final, "start": t.start, "channel_index": [t.speaker, 2]}
        | {"channel": {"alternatives": [{"transcript": t.text, "words": [*map(timed, t.words)]}]}}
        for _, t, is_final in versions(turns)
    ]


def deepgram_flux(turns):
    return [
        {"type": "TurnInfo", "event": "EndOfTurn" if is_final else "Update", "turn_index": index, "transcript": t.text}
        | {"audio_window_start": t.start, "audio_window_end": t.end, "words": [{"word": w.text} for w in t.words]}
        for index, t, is_final in versions(turns)
    ]


def elevenlabs_stream(turns):
    events = [{"message_type": "session_started", "session_id": "1"}]
    for _, t, is_final in versions(turns):
        events.append({"message_type": "committed_transcript" if is_final else "partial_transcript", "text": t.text})
        twin = {"message_type": "committed_transcript_with_timestamps", "text": t.text}
        events += [twin | {"words": elevenlabs([t])["words"]}] * is_final
    return events


def gladia_stream(turns):
    return [
        {"type": "transcript", "session_id": "1", "data": {"is_final": is_final, "utterance": gladia_utterance(t)}}
        for _, t, is_final in versions(turns)
    ]


def openai_realtime(turns):
    """The transcripts come last and in reverse, as nothing promises their order."""

    def event(kind, turn, **more):
        return {"type": kind, "item_id": f"item_{turn.start}", **more}

    heard = "conversation.item.input_audio_transcription"
    return [
        *(event("input_audio_buffer.speech_started", t, audio_start_ms=ms(t.start)) for t in turns),
        *(event("input_audio_buffer.speech_stopped", t, audio_end_ms=ms(t.end)) for t in turns),
        *(event(f"{heard}.delta", t, delta=t.words[0].text) for t in turns),
        *(event(f"{heard}.completed", t, transcript=t.text) for t in reversed(turns)),
        {"type": "response.output_audio_transcript.done", "item_id": "answer", "transcript": "How can I help?"},
    ]


def rev_ai_stream(turns):
    return [
        {"type": "final" if is_final else "partial", "elements": rev_ai([t])["monologues"][0]["elements"]}
        for _, t, is_final in versions(turns)
    ]


STREAMS = (
    *(ibm_stream, amazon_stream, assemblyai_v2, assemblyai_v3, deepgram_stream, deepgram_flux),
    *(elevenlabs_stream, gladia_stream, openai_realtime, rev_ai_stream),
)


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
            *(ibm, ibm_job, gladia, health_scribe, assemblyai_sentences, dashscope, tbank, salute_speech),
            *(funasr, segments, *STREAMS),
        )
    },
    "label_studio.json": lambda turns: [label_studio_task("call", turns)],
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
    "transformers.json": lambda turns: [{"text": f" {t.text}"} for t in turns],
    "funasr_batch.json": lambda turns: [funasr([t])[0] | {"key": f"clip_{n}"} for n, t in enumerate(turns)],
    "label_studio_min.json": lambda turns: [
        {"audio": f"s3://calls/clip_{n}.wav", "id": n, "transcription": t.text, "annotator": 1, "annotation_id": n}
        for n, t in enumerate(turns)
    ],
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
