package dreamlog.pipeline.app;

import dreamlog.events.FactEvent;
import dreamlog.events.FileEvent.SettingsChanged;
import dreamlog.events.LogEvent.Purged;
import dreamlog.events.Recorded;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.messages.Message;
import dreamlog.projections.reading.rules.ProvisionalReading;
import dreamlog.projections.settings.ChatTrust;
import dreamlog.projections.settings.Settings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A first reading of new messages against the facts. A night reads them again with their whole context. */
final class Provisional {
    private static final int NEWEST = 500;

    private ProvisionalReading.@Nullable Listener listener;
    private List<Fact> facts = List.of();

    /** By message, then by fact id: whether it confirms. */
    Map<Long, Map<String, Boolean>> read(Settings settings, Journal journal, List<Recorded> fresh) {
        if (fresh.stream()
                .map(Recorded::event)
                .anyMatch(event ->
                        event instanceof FactEvent || event instanceof Purged || event instanceof SettingsChanged)) {
            reset();
        }
        ChatTrust trust = new ChatTrust(settings);
        List<Message> messages = fresh.stream()
                .flatMap(recorded -> journal.ledger().messages().withId(recorded.seq()).stream())
                .filter(message -> trust.trusts(message.chat()))
                .toList();
        Map<Long, Map<String, Boolean>> readings = new HashMap<>();
        if (messages.isEmpty()) {
            return readings;
        }
        if (listener == null) {
            facts = journal.ledger().facts().live();
            journal.texts().expect(facts.stream().map(Fact::text).toList());
            listener = new ProvisionalReading.Listener(
                    facts.stream()
                            .map(fact -> journal.texts().find(fact.text()).orElse(""))
                            .toList(),
                    settings);
        }
        for (ProvisionalReading heard : listener.hear(
                messages.subList(Math.max(0, messages.size() - NEWEST), messages.size()), journal.texts())) {
            readings.computeIfAbsent(heard.message().id(), id -> new LinkedHashMap<>())
                    .put(facts.get(heard.statement()).ref(), heard.confirms());
        }
        return readings;
    }

    void reset() {
        listener = null;
        facts = List.of();
    }
}
