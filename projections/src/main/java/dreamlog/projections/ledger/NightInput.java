package dreamlog.projections.ledger;

import dreamlog.events.FactEvent.Features;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.FactEvent.StoreRead;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.FileEvent.MemoryChanged;
import dreamlog.events.FileEvent.MemoryFile;
import dreamlog.events.FileEvent.PendingWrite;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.SessionEvent.ReportAcknowledged;
import dreamlog.events.TextId;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.facts.Objections;
import dreamlog.projections.facts.Tellings;
import dreamlog.projections.messages.Message;
import dreamlog.projections.people.People;
import dreamlog.projections.proposals.Proposals;
import dreamlog.projections.settings.Settings;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a night reads and decides from, pinned at its opening.
 *
 * @param held its testimony lacks what the rules will find in the window tonight
 * @param messages the window's messages that count for something, by id and in order of time
 */
public record NightInput(
        NightOpened opened,
        Holdings held,
        Map<String, List<Entry>> personal,
        Map<Long, Message> messages,
        List<MemoryFile> baseline,
        Map<String, Instant> entryAddedAt,
        Instant watchedSince,
        List<PendingWrite> pending,
        int unansweredOffers,
        @Nullable String bridgeTrouble,
        ReaderFindings reader) {
    public static NightInput of(Ledger ledger, NightOpened opened) {
        return of(ledger, opened, ledger.settings(), ledger.carryover());
    }

    /** The input under other settings and another history of earlier nights. */
    public static NightInput of(Ledger ledger, NightOpened opened, Settings settings, Carryover earlier) {
        Carryover carryover = earlier.copy();
        if (opened.sources().sessions().failed()) {
            // We cannot tell whether the agent answered, and asking twice is the worse mistake.
            carryover
                    .reported()
                    .unacknowledged()
                    .forEach(report -> carryover.apply(new ReportAcknowledged(report.night(), report.proposals())));
        }
        Instant from = opened.at().minus(settings.window());
        // A night's time is cut to whole seconds, and a message of that very second belongs to it.
        Instant until = opened.at().plusSeconds(1);
        Map<Long, Message> window = ledger.messages()
                .counting(
                        settings,
                        message -> !message.at().isBefore(from) && message.at().isBefore(until));
        Testimony testimony = ledger.testimony().before(from, ledger);
        return new NightInput(
                opened,
                Holdings.of(ledger, settings, opened.at(), opened.sources().stores()::contains, carryover, testimony),
                ledger.personalSettings(),
                window,
                ledger.memory().baseline(),
                ledger.memory().addedAt(),
                ledger.watchedSince().orElse(opened.at()),
                ledger.memory().current().map(MemoryChanged::pending).orElse(List.of()),
                ledger.extraction().unanswered().size(),
                ledger.memory().bridgeTrouble().orElse(null),
                ledger.reader().countedUnder(settings, window.values()));
    }

    public Instant now() {
        return opened.at();
    }

    public Settings settings() {
        return held.settings();
    }

    public ZoneId zone() {
        return settings().zone();
    }

    public List<Fact> facts() {
        return held.facts();
    }

    public Map<Long, Fact> known() {
        return held.known();
    }

    public List<MemoryFile> memory() {
        return held.memory();
    }

    public People people() {
        return held.people();
    }

    public StoreKind kindOf(Fact fact) {
        return held.kindOf(fact);
    }

    public Features mainFeatures() {
        StoreRead main = held.stores().get("");
        return (main == null || !opened.sources().stores().contains("")) ? Features.NONE : main.features();
    }

    public Map<Long, List<TextId>> copies() {
        return held.copies();
    }

    public Proposals proposals() {
        return held.proposals();
    }

    public Reported reported() {
        return held.reported();
    }

    public Tellings tellings() {
        return held.tellings();
    }

    public Objections objections() {
        return held.objections();
    }
}
