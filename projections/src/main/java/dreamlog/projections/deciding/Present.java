package dreamlog.projections.deciding;

import dreamlog.events.FactEvent.StoreRead;
import dreamlog.events.FileEvent.Entry;
import dreamlog.events.NightEvent.Availability;
import dreamlog.events.NightEvent.NightJudged;
import dreamlog.events.NightEvent.NightOpened;
import dreamlog.events.NightEvent.Sources;
import dreamlog.events.Span;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.Night;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.settings.Settings;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where every fact stands between two nights: the last night's findings, with what the reader has found and people have
 * answered since. It reads no text, so it is quick.
 *
 * @param readUpTo the findings cover the texts before this sequence number
 */
public record Present(NightInput input, Findings findings, List<Assessment> facts, long readUpTo) {
    public static Present of(Ledger ledger, Settings settings, Instant now) {
        Optional<List<String>> read =
                ledger.nights().last().map(night -> night.opened().sources().stores());
        List<String> stores = ledger.facts().stores().stream()
                .map(StoreRead::store)
                .filter(store -> store.isEmpty()
                        || read.map(names -> names.contains(store)).orElse(true))
                .toList();
        Sources sources =
                new Sources(Availability.READ, Availability.READ, null, Map.of(), stores, null, null, Map.of());
        NightOpened opened = new NightOpened(0, now, settings.zone().getId(), Decider.RULES, 0, sources);
        NightInput input = NightInput.of(ledger, opened, settings, ledger.standing());
        Findings findings = new Findings(ledger.nights().findings());
        NightJudged judged = ledger.nights().last().map(Night::judged).orElse(null);
        return new Present(
                input,
                findings.with(input.reader()),
                Assessor.assess(input, findings, Decider.applied(input, judged)),
                ledger.nights().lastOpenedAt());
    }

    /** What people have said about one claim of an entry. */
    public Support supportOf(Entry entry, Span claim) {
        return new Support(new Hearing(input, findings, List.of())
                .ofEntry(claim.text(), entry).heard().stream()
                        .filter(heard -> heard.mention().claim() == null
                                || heard.mention().claim().overlaps(claim))
                        .toList());
    }
}
