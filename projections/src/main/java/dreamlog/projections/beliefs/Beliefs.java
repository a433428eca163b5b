package dreamlog.projections.beliefs;

import dreamlog.events.FileEvent.Entry;
import dreamlog.events.Importance;
import dreamlog.events.NightEvent.Verdict;
import dreamlog.events.Span;
import dreamlog.events.TextId;
import dreamlog.projections.audience.Visibility;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.ledger.Evidence;
import dreamlog.projections.ledger.Holdings;
import dreamlog.projections.ledger.Ledger;
import dreamlog.projections.ledger.NightInput;
import dreamlog.projections.ledger.Testimony;
import dreamlog.projections.messages.Message;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where each fact and entry stands, on all the evidence that there has ever been. A night and every view of the present read
 * this one model. It reads no text, and works a fact out when first asked for it.
 */
public final class Beliefs {
    private final Holdings held;
    private final Testimony testimony;
    private final Findings findings;
    private final List<Verdict> vetoes;
    private final Scope scope;
    private final Weighing weighing;
    private final Assessor assessor;
    private final Set<TextId> clashing;
    private final @Nullable Beliefs whole;
    private final Map<Long, Assessment> assessed = new ConcurrentHashMap<>();

    private Beliefs(
            Holdings held,
            Testimony testimony,
            Findings findings,
            List<Verdict> vetoes,
            Scope scope,
            @Nullable Beliefs whole) {
        this.whole = whole;
        clashing = findings.clashing();
        this.held = held;
        this.testimony = testimony;
        this.findings = findings;
        this.vetoes = vetoes;
        this.scope = scope;
        weighing = new Weighing(held, testimony, vetoes, scope);
        assessor = new Assessor(held, findings, weighing, scope);
    }

    private static Beliefs of(
            Holdings held, Findings findings, LongFunction<Optional<Message>> messages, List<Verdict> vetoes) {
        return new Beliefs(
                held,
                held.testimony().with(findings.all(), messages),
                findings.with(held.marks()),
                vetoes,
                Scope.ALL,
                null);
    }

    /** Between two nights: the last night's findings, with what has been read, answered and written since. */
    public static Beliefs of(Ledger ledger, Settings settings, Instant now) {
        Optional<List<String>> read =
                ledger.nights().last().map(night -> night.opened().sources().stores());
        Holdings held = Holdings.of(
                ledger,
                settings,
                now,
                store -> store.isEmpty()
                        || read.map(names -> names.contains(store)).orElse(true),
                ledger.carryover(),
                ledger.testimony());
        boolean vetoing = settings.text(Setting.JUDGE_MODE).equals("veto");
        return of(
                held,
                new Findings(OwnWrites.upon(ledger)),
                ledger.messages()::withId,
                vetoing ? ledger.nights().vetoes() : List.of());
    }

    /** On a night, without the vetoed pairs. */
    public static Beliefs of(NightInput input, Findings findings, List<Verdict> vetoes) {
        return of(
                input.held(),
                findings,
                id -> Optional.ofNullable(input.messages().get(id)),
                vetoes);
    }

    /** From the evidence of the last weeks alone, as the report and its scores take it. */
    public Beliefs inWindow() {
        return new Beliefs(held, testimony, findings, vetoes, new Scope(true, scope.visibility()), null);
    }

    /** As one chat holds them: its days, quotes and doubts come from what it may see, and from nothing else. */
    public Beliefs seenBy(Visibility visibility) {
        return visibility.seesEverything()
                ? this
                : new Beliefs(
                        held,
                        testimony,
                        findings,
                        vetoes,
                        new Scope(scope.windowed(), visibility),
                        scope.visibility() == null ? this : null);
    }

    public Holdings held() {
        return held;
    }

    /** With the traits that the reader saw. */
    public Findings findings() {
        return findings;
    }

    /** The live facts, oldest first. */
    public Stream<Fact> facts() {
        return held.facts().stream().filter(scope::sees);
    }

    /** Our own facts that have ended, and stored ones that ended after a denial, oldest first. They are still known, as the past. */
    public Stream<Fact> ended() {
        return held.known().values().stream()
                .filter(fact -> fact.status() == Fact.Status.ENDED
                        && (fact.own()
                                ? spokenOf(fact)
                                        || held.objections()
                                                .correction(fact.fingerprint())
                                                .isPresent()
                                : spokenAgainst(fact))
                        && scope.sees(fact))
                .sorted(Comparator.comparingLong(Fact::id));
    }

    public List<Assessment> all() {
        return facts().map(this::of).toList();
    }

    public Assessment of(Fact fact) {
        return assessed.computeIfAbsent(
                fact.id(), id -> whole != null && missesNothingOf(fact) ? whole.of(fact) : assessor.assess(fact));
    }

    public Importance importance(Fact fact) {
        return held.importance(fact.text());
    }

    /** Then a chat holds it as the whole home does, and it need not be worked out for each. */
    private boolean missesNothingOf(Fact fact) {
        return !clashing.contains(fact.text())
                && !held.copies().containsKey(fact.id())
                && held.objections().correction(fact.fingerprint()).isEmpty()
                && testimony.about(fact.text()).stream().allMatch(one -> scope.hears(testimony.sayingOf(one)));
    }

    /** Whether anybody has ever been read as speaking of it. It is quick. */
    public boolean spokenOf(Fact fact) {
        return !testimony.about(fact.text()).isEmpty() || held.copies().containsKey(fact.id());
    }

    /** Whether it may have been said on two days. It is quick. */
    public boolean spokenOfTwice(Fact fact) {
        List<Evidence> all = testimony.about(fact.text());
        return held.copies().containsKey(fact.id())
                || all.stream()
                        .anyMatch(one ->
                                one.mention().message() != all.get(0).mention().message());
    }

    /** Whether anybody may have denied it. It is quick. */
    public boolean spokenAgainst(Fact fact) {
        return held.copies().containsKey(fact.id())
                || testimony.about(fact.text()).stream()
                        .anyMatch(one -> !one.mention().confirms());
    }

    /** What people have said of an entry itself, apart from the facts that it states. */
    public Support of(Entry entry) {
        return entry.text() == null ? Support.NONE : weighing.of(entry.text(), entry);
    }

    /** The same, of one of its claims. */
    public Support of(Entry entry, Span claim) {
        return new Support(of(entry).heard().stream()
                .filter(heard -> heard.mention().claim() == null
                        || heard.mention().claim().overlaps(claim))
                .toList());
    }

    /** Whether a person wants to hear no more of it. It is quick where nobody does. */
    public boolean rejected(Fact fact) {
        return assessor.rejectionOf(fact).isPresent() && of(fact).has(Obstacle.REJECTED);
    }
}
