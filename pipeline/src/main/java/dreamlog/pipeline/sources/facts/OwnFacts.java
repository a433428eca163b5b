package dreamlog.pipeline.sources.facts;

import dreamlog.events.FactEvent.Counters;
import dreamlog.events.FactEvent.FactEnded;
import dreamlog.events.FactEvent.FactVersionRecorded;
import dreamlog.events.FactEvent.Features;
import dreamlog.events.FactEvent.Labels;
import dreamlog.events.FactEvent.StoreKind;
import dreamlog.events.FactEvent.StoreRead;
import dreamlog.events.Recorded;
import dreamlog.events.Voice;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.journal.Journal;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.beliefs.Assessment;
import dreamlog.projections.beliefs.Beliefs;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.beliefs.Past;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.facts.Facts;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Predicate;

/** The facts that we learned or were told. They are events alone, in no store. Use it only inside {@link Journal#write}. */
public record OwnFacts(Context context, Journal journal, String origin) {

    /** What the stores give a new fact. */
    private static final double TRUST = 0.5;

    /** Long enough for a person to say that it still holds. */
    private static final Duration GRACE = Duration.ofDays(21);

    public OwnFacts(Context context, Journal journal) {
        this(context, journal, "said");
    }

    /** Record whose words it rests on first: until then it would be the owner's to see. */
    public Fact add(String text, boolean personal, Instant said, boolean inShadow) {
        Facts facts = journal.ledger().facts();
        String store = inShadow ? Fact.OWN_IN_SHADOW : Fact.OWN;
        if (facts.store(store).isEmpty()) {
            journal.add(new StoreRead(store, StoreKind.OWN, 1, "", 0, Features.NONE));
        }
        String ref = facts.nextOwnRef();
        Counters counters = new Counters(
                TRUST,
                0,
                0,
                origin,
                null,
                said,
                new Labels(personal ? Fact.PERSONAL : "general", null, null, 0, false, null));
        Recorded recorded = journal.add(sealer -> new FactVersionRecorded(
                sealer.seq(),
                store,
                1,
                ref,
                sealer.seal(text),
                journal.fingerprint(text),
                said,
                said,
                List.of(),
                counters,
                context.now()));
        return facts.withId(((FactVersionRecorded) recorded.event()).fact()).orElseThrow();
    }

    /** Ends those that people denied weeks ago, or whose date passed then.  Nobody else would. */
    public void endOutdated() {
        if (journal.ledger().facts().store(Fact.OWN).isEmpty()
                && journal.ledger().facts().store(Fact.OWN_IN_SHADOW).isEmpty()) {
            return;
        }
        Instant longAgo = context.now().minus(GRACE);
        Beliefs beliefs = Beliefs.of(journal.ledger(), context.settings(), context.now());
        LocalDate longAgoDay = LocalDate.ofInstant(longAgo, context.settings().zone());
        Predicate<Fact> over = fact -> beliefs.findings()
                .lastDay(fact.text())
                .filter(longAgoDay::isAfter)
                .isPresent();
        for (Assessment one : beliefs.facts()
                .filter(fact -> fact.own() && (over.test(fact) || beliefs.spokenAgainst(fact)))
                .map(beliefs::of)
                .toList()) {
            boolean denied = !one.denials().isEmpty()
                    && one.denials().get(0).message().at().isBefore(longAgo)
                    && deniedWhereverTold(beliefs, one.fact());
            // While memory states it, the question about that entry rests on it.
            if ((denied || over.test(one.fact())) && !one.has(Obstacle.IN_MEMORY)) {
                journal.add(new FactEnded(one.fact().id(), context.now()));
            }
        }
    }

    /** Else its end would show a group what was said in private, or let one remark of anybody's end it. */
    private boolean deniedWhereverTold(Beliefs beliefs, Fact fact) {
        return journal.ledger().tellings().voicesOf(fact).stream()
                .map(voice -> beliefs.seenBy(
                        Visibility.of(journal.ledger(), voice.equals(Voice.EVERYWHERE) ? Voice.TERMINAL : voice)))
                .allMatch(there -> there.of(fact).denials().stream()
                                .anyMatch(denial -> !denial.evidence().byReader())
                        || Past.of(there, there.of(fact)).isPresent());
    }
}
