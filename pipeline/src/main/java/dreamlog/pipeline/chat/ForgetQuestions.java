package dreamlog.pipeline.chat;

import dreamlog.events.Change;
import dreamlog.events.Decisions.FactRef;
import dreamlog.events.Finding.Mention;
import dreamlog.events.Span;
import dreamlog.pipeline.commands.Requests;
import dreamlog.pipeline.forget.Forget;
import dreamlog.projections.beliefs.Support;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.forgetting.Fields;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.language.Range;
import dreamlog.projections.language.WordClass;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.reading.rules.EntryClaim;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.search.Search;
import dreamlog.projections.views.Knowledge;
import dreamlog.projections.views.Known;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code /dream forget}: names what would go, and erases nothing. Use it only inside {@link Journal#write}. */
record ForgetQuestions(View view, Requests requests) {
    /** A note asks no more at a time. */
    private static final int MOST_UNASKED = 2;

    private static final Duration STORED_IN_THAT_TURN = Duration.ofMinutes(30);

    private record Candidate(String text, @Nullable Fact fact, Known.@Nullable InMemory entry) {
        boolean isSubjectOf(Mention mention) {
            return (fact != null && fact.text().equals(mention.subject()))
                    || (entry != null
                            && entry.claim()
                                    .span()
                                    .overlaps(
                                            mention.claim() == null ? Span.whole(mention.subject()) : mention.claim()));
        }

        boolean isSubjectOf(Change change) {
            return (fact != null && change.fact() != null && change.fact().id() == fact.id())
                    || (entry != null
                            && change.place() != null
                            && change.place().claim().overlaps(entry.claim().span()));
        }
    }

    /**
     * Opens the questions that a message asked for. What was stored or asked about since is left alone.
     *
     * @param linked the facts and entries that the reader took it to mean; without any, the words find them
     */
    void askedFor(List<Mention> linked, String words, Instant said) {
        Knowledge knowledge = view.knowledge();
        List<Candidate> candidates = candidates(knowledge);
        List<Candidate> found = linked.isEmpty()
                ? meantBy(words.split("[,;，；]", 2)[0], candidates)
                : candidates.stream()
                        .filter(one -> linked.stream().anyMatch(one::isSubjectOf))
                        .toList();
        safe(found).stream()
                .filter(one -> one.fact() == null
                        || !linked.isEmpty()
                        || !one.fact().storedAt().isAfter(said.plus(STORED_IN_THAT_TURN)))
                .limit(MOST_UNASKED)
                .filter(one -> view.ledger.proposals().changes().stream()
                        .noneMatch(asked -> asked.terms().kind() == Change.Kind.FORGET
                                && !asked.createdAt().isBefore(said)
                                && one.isSubjectOf(asked.terms())))
                .forEach(one -> request(one, knowledge));
    }

    /** Nobody asked for a search, so a match of everyday words alone, as in "forget my last message", must be whole. */
    private List<Candidate> meantBy(String words, List<Candidate> candidates) {
        Analyzer analyzer = new Analyzer(view.context.settings().words());
        Search<Candidate> search = new Search<>(analyzer, candidates, Candidate::text);
        List<Candidate> whole = search.matching(words);
        Set<String> telling = analyzer.tokens(words).stream()
                .filter(token -> token.isContent() && !token.is(WordClass.LIGHT) && !token.is(WordClass.COMMON))
                .map(Search::keyOf)
                .collect(Collectors.toSet());
        return !whole.isEmpty()
                ? whole
                : search.closest(words).stream()
                        .filter(one -> !Collections.disjoint(telling, search.keysOf(one.text())))
                        .toList();
    }

    /** What is known under all of the words comes first, then any text that holds them, and last what has only some of them. */
    List<String> about(String words) {
        Knowledge knowledge = view.knowledge();
        Search<Candidate> search =
                new Search<>(new Analyzer(view.context.settings().words()), candidates(knowledge), Candidate::text);
        List<Candidate> found = safe(search.matching(words));
        if (found.isEmpty() && new Forget(view.context, view.journal, view.asker).finds(words)) {
            return view.ask(List.of(requests.forgetWords(words)), 1);
        }
        found = found.isEmpty() ? safe(search.meant(words)) : found;
        return view.ask(
                found.stream()
                        .map(one -> request(narrowed(one, words), knowledge))
                        .flatMap(Optional::stream)
                        .limit(View.CHOICES)
                        .toList(),
                found.size());
    }

    /** Of a claim that lists several things, only the one that is meant. */
    private Candidate narrowed(Candidate one, String words) {
        Known.InMemory entry = one.entry();
        if (entry == null) {
            return one;
        }
        EntryClaim claim = entry.claim();
        Range part = new Fields(new Analyzer(view.context.settings().words()), claim.text())
                .holding(one.fact() == null ? words : one.text());
        Span span = new Span(
                claim.span().text(),
                claim.span().start() + part.start(),
                claim.span().start() + part.end());
        return new Candidate(
                one.text(),
                one.fact(),
                new Known.InMemory(
                        entry.entry(), new EntryClaim(claim.target(), span, part.of(claim.text()), false, "")));
    }

    /** Where words find a fact, its claim is not asked about as well. */
    private static List<Candidate> safe(List<Candidate> found) {
        return found.stream()
                .filter(one -> one.fact() != null
                        || found.stream()
                                .noneMatch(other -> other.fact() != null && Objects.equals(other.entry(), one.entry())))
                .filter(one -> Screen.hazardOf(one.text()).isEmpty())
                .toList();
    }

    /** Also what has ended or was rejected, such as an old address. */
    private List<Candidate> candidates(Knowledge knowledge) {
        List<Known> known = knowledge.all();
        Set<FactRef> listed =
                known.stream().map(Known::reference).filter(Objects::nonNull).collect(Collectors.toSet());
        Stream<Candidate> past = view.ledger.facts().all().stream()
                .filter(fact -> fact.status() != Fact.Status.FORGOTTEN
                        && fact.merge() == null
                        && !listed.contains(fact.reference())
                        && view.visibility.sees(fact)
                        && (fact.own() || fact.store().isEmpty()))
                .flatMap(fact ->
                        view.journal.texts().find(fact.text()).stream().map(text -> new Candidate(text, fact, null)));
        return Stream.concat(
                        known.stream()
                                .map(one -> new Candidate(
                                        one.text(),
                                        one.fact() == null ? null : one.fact().fact(),
                                        one.entry())),
                        past)
                .toList();
    }

    /** Of what others have told too, a person can have their own words forgotten. */
    private Optional<Proposal> request(Candidate one, Knowledge knowledge) {
        Fact fact = one.fact();
        if (fact == null) {
            return view.rights.owner() ? Optional.of(requests.forget(null, one.entry())) : Optional.empty();
        }
        if (view.rights.mayChange(fact)) {
            return Optional.of(requests.forget(fact.reference(), one.entry()));
        }
        List<Support.Heard> own = knowledge.beliefs().of(fact).support().heard().stream()
                .filter(heard -> view.rights.own(heard.voice()))
                .toList();
        return own.isEmpty() ? Optional.empty() : Optional.of(requests.forgetEvidence(fact.reference(), own));
    }
}
