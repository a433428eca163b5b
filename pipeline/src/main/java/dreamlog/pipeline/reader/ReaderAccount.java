package dreamlog.pipeline.reader;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.Event;
import dreamlog.events.FactEvent.FactVersionRecorded;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.ReaderEvent.BatchFailed;
import dreamlog.events.ReaderEvent.BatchRead;
import dreamlog.events.ReaderEvent.BatchSent;
import dreamlog.events.SessionEvent.MessageReceived;
import dreamlog.events.log.LogReader;
import dreamlog.events.log.Position;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.ReaderRecord;
import dreamlog.projections.messages.Message;
import dreamlog.projections.reading.model.Transcript;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What the reader has been sent, has found and has yet to read. It holds no text. */
public final class ReaderAccount {
    private ReaderAccount() {}

    /** {@code {mode, backlog, import_unfinished, stopped, shrunk, month: {calls, tokens}}} */
    public static ObjectNode status(Ledger ledger, Settings settings, Instant now) {
        ReaderRecord record = ledger.reader();
        String mode = settings.text(Setting.READER_MODE);
        long backlog = mode.equals("off") ? 0 : unread(ledger, settings, now).count();
        ObjectNode json = Json.object()
                .put("mode", mode)
                .put("backlog", backlog)
                .put("import_unfinished", record.importUnfinished())
                .put("stopped", record.stopped().filter(cause -> backlog > 0).orElse(null))
                .put(
                        "shrunk",
                        RequestSize.inForce(record, now)
                                .filter(kept -> !mode.equals("off"))
                                .map(RequestSize::advice)
                                .orElse(null));
        json.putObject("month")
                .put("calls", record.spentIn(now).calls())
                .put("tokens", record.spentIn(now).tokens());
        return json;
    }

    /** Every request, oldest first, with what came of it and the night that followed it. */
    public static ArrayNode requests(LogReader log) {
        Map<Long, ObjectNode> requests = new LinkedHashMap<>();
        Map<Long, String> refs = new HashMap<>();
        Map<Long, Long> rows = new HashMap<>();
        List<ObjectNode> sinceLastNight = new ArrayList<>();
        Set<String> wanted = Set.of(
                "BatchSent", "BatchRead", "BatchFailed", "FactVersionRecorded", "MessageReceived", "NightOpened");
        log.skim(Position.START, LogReader.Wanted.ofType(wanted::contains), recorded -> {
            Event event = recorded.event();
            if (event instanceof MessageReceived received) {
                rows.put(recorded.seq(), received.row());
            } else if (event instanceof FactVersionRecorded version) {
                refs.put(version.fact(), version.hermesId());
            } else if (event instanceof NightOpened opened) {
                sinceLastNight.forEach(request -> request.put("night", opened.night()));
                sinceLastNight.clear();
            } else if (event instanceof BatchSent sent) {
                ObjectNode request = Json.object()
                        .put("request", recorded.seq())
                        .put("at", Json.stamp(sent.at()))
                        .putNull("night")
                        .put("backfill", sent.backfill() > 0 ? sent.backfill() : null)
                        .put("import", sent.backfill() == BatchSent.IMPORT)
                        .put("provider", sent.provider())
                        .put("model", sent.model())
                        .put("host", sent.host())
                        .put("instructions", sent.instructions())
                        .put("texts", sent.texts().size())
                        .put("tokens", sent.estimate())
                        .put("outcome", "unanswered");
                request.set(
                        "message_ids",
                        Json.array(sent.messages(), message -> LongNode.valueOf(rows.getOrDefault(message, 0L))));
                requests.put(recorded.seq(), request);
                sinceLastNight.add(request);
            } else if (event instanceof BatchFailed failed) {
                requests.getOrDefault(failed.request(), Json.object())
                        .put("tokens", failed.tokens())
                        .put("outcome", failed.outcome());
            } else if (event instanceof BatchRead read) {
                ObjectNode request = requests.getOrDefault(read.request(), Json.object())
                        .put("tokens", read.tokens())
                        .put("outcome", "ok")
                        .put("readings", read.observations().size());
                request.set(
                        "learned",
                        Json.strings(read.learned().stream()
                                .map(fact -> refs.getOrDefault(fact, ""))
                                .toList()));
                new TreeMap<>(read.dropped()).forEach(request.putObject("dropped")::put);
            }
        });
        return Json.array().addAll(requests.values());
    }

    /** The messages of the window that wait to be read. */
    public static Stream<Message> unread(Ledger ledger, Settings settings, Instant now) {
        return new Transcript(ledger, settings, now.minus(settings.window()), now)
                .messages()
                .filter(message -> ledger.reader().read(message.id()).isEmpty());
    }
}
