package dreamlog.pipeline.chat;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.Change;
import dreamlog.events.MemoryEvent.Progress;
import dreamlog.events.Voice;
import dreamlog.pipeline.effects.Effects;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.reader.ReaderAccount;
import dreamlog.projections.beliefs.Obstacle;
import dreamlog.projections.ledger.Buckets;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.ChatText;
import dreamlog.projections.rendering.Learned;
import dreamlog.projections.rendering.Note;
import dreamlog.projections.rendering.ProposalLines;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.telling.Briefing;
import dreamlog.projections.views.Knowledge;
import dreamlog.projections.views.Known;
import dreamlog.projections.views.Successions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words of {@code /dream} that change nothing. */
record Lookups(View view) {
    private static final int LISTED = 12;
    private static final int QUESTIONS = 3;
    private static final Duration LATELY = Duration.ofDays(7);
    private static final Duration OVERDUE = Duration.ofDays(2);

    List<String> reply(Word word, String rest) {
        return switch (word) {
            case LIST -> list(Page.in(rest));
            case WHY -> rest.isEmpty() ? List.of(view.say("usage.words", word.code())) : why(rest);
            case BRIEF -> brief();
            case STATUS -> status();
            default -> news(Page.in(rest).number());
        };
    }

    private List<String> why(String words) {
        Knowledge knowledge = view.knowledge().withThePast();
        List<Known> found = knowledge.meant(view.spelledOut(words));
        if (found.isEmpty() && words.matches("\\d+")) {
            found = knowledge.meant(view.spelledOut("D-" + words));
        }
        Successions successions = new Successions(view.lines(), knowledge);
        List<Successions.Former> former = successions.claimsWith(words, found);
        if (!former.isEmpty()) {
            found = found.stream().filter(knowledge.matching(words)::contains).toList();
        }
        if (found.size() + former.size() != 1) {
            return view.numbered(Stream.concat(
                            found.stream().map(view::choice),
                            former.stream()
                                    .map(claim -> ChatText.claim(claim.text(), View.LINE) + " ("
                                            + view.say("until", claim.until()) + ")"))
                    .toList());
        }
        return found.isEmpty() ? why(former.get(0)) : why(found.get(0), successions);
    }

    private List<String> why(Successions.Former claim) {
        return Stream.concat(
                        Stream.of(view.grounds().former(claim.text(), Optional.empty(), claim.until())),
                        Stream.ofNullable(claim.change())
                                .flatMap(change -> view.lines().of(change).stream())
                                .map(ProposalLines.Line::text))
                .toList();
    }

    private List<String> why(Known known, Successions successions) {
        List<String> reply = new ArrayList<>(view.grounds().lines(known));
        successions
                .replacedBy(known)
                .ifPresent(former ->
                        reply.add(view.say("why.replaced", ChatText.claim(former.text(), View.LINE), former.until())));
        keptOut(known).ifPresent(reply::add);
        return reply;
    }

    /** What stands between a fact and memory: its latest proposal, or the second day. */
    private Optional<String> keptOut(Known known) {
        if (known.entry() != null
                || known.doubted()
                || known.past() != null
                || requireNonNull(known.fact()).has(Obstacle.PASSING)) {
            return Optional.empty();
        }
        ProposalLines lines = view.lines();
        return view.ledger.proposals().changes().stream()
                .filter(proposal -> proposal.terms().kind() == Change.Kind.ADD
                        && known.isSubjectOf(proposal.terms())
                        && !proposal.written()
                        // Why a question lapsed may have been said in another chat.
                        && (proposal.said() != Proposal.Status.STALE || view.visibility.seesEverything())
                        && (proposal.said() != Proposal.Status.OPEN || Note.asks(lines, proposal)))
                .flatMap(proposal -> lines.of(proposal).stream())
                .reduce((older, newer) -> newer)
                .map(ProposalLines.Line::text)
                .or(() -> requireNonNull(known.fact()).has(Obstacle.MINOR)
                        ? Optional.of(view.say("why.minor"))
                        : Optional.of(view.say("why.second_day")).filter(line -> known.days() < 2 && !known.held()));
    }

    private List<String> news(int page) {
        List<String> reply = new ArrayList<>(page == 1 ? changes() : List.of());
        if (page == 1) {
            ProposalLines lines = view.lines();
            Learned.of(
                            lines,
                            0,
                            Note.waiting(lines).stream()
                                    .limit(QUESTIONS)
                                    .map(ProposalLines.Line::proposal)
                                    .toList())
                    .ifPresent(learned -> reply.add(learned.line()));
        }
        reply.addAll(questions(page));
        if (reply.isEmpty()) {
            reply.add(view.say("quiet"));
        }
        ignored().ifPresent(reply::add);
        return reply;
    }

    List<String> changes() {
        ProposalLines lines = view.lines();
        List<String> reply = new ArrayList<>();
        view.ledger.proposals().changes().stream()
                .filter(proposal -> proposal.progress() != Progress.NONE
                        && proposal.progress() != Progress.TAKEN_BACK
                        && proposal.saidAt().plus(LATELY).isAfter(view.context.now()))
                .filter(proposal -> !proposal.requestOnly()
                        || (proposal.terms().kind() != Change.Kind.FORGET
                                && (proposal.terms().kind() != Change.Kind.FIX
                                        || proposal.terms().place() == null)))
                .filter(proposal -> proposal.terms().kind() != Change.Kind.REMEMBER
                        || Optional.of(Effects.outcomeOf(view.ledger.proposals(), proposal))
                                .filter(addition -> !addition.requestOnly() && addition.written())
                                .isEmpty())
                .sorted(Comparator.comparing(Proposal::saidAt)
                        .thenComparingInt(Proposal::number)
                        .reversed())
                .flatMap(proposal -> lines.of(proposal).stream())
                .limit(View.CHOICES)
                .forEach(line -> reply.add(0, line.text()));
        return reply;
    }

    List<String> questions(int page) {
        List<ProposalLines.Line> waiting = Note.waiting(view.lines());
        List<String> reply = new Page("", page).of(view, Word.NEWS, waiting, QUESTIONS, ProposalLines.Line::text);
        waiting.stream()
                .filter(line -> reply.contains(line.text()))
                .findFirst()
                .ifPresent(line ->
                        reply.add(view.say("hint.answer", line.proposal().number())));
        return reply;
    }

    private List<String> list(Page page) {
        String words = page.words();
        Knowledge knowledge = view.knowledge();
        List<Known> found = (words.isEmpty()
                        ? knowledge.all()
                        : knowledge.withThePast().meant(words))
                .stream()
                        .filter(known -> known.entry() != null
                                || (known.past() == null
                                        ? !known.doubted() || !known.denials().isEmpty()
                                        : !known.doubted() && !words.isEmpty()))
                        .toList();
        if (found.isEmpty()) {
            // A number that no fact holds is a page.
            return words.matches("[1-9]\\d?")
                    ? list(new Page("", Integer.parseInt(words)))
                    : List.of(view.say(words.isEmpty() ? "empty" : "none"));
        }
        return page.of(
                view, Word.LIST, found, LISTED, known -> "• " + ChatText.claim(known.text(), View.LINE) + marks(known));
    }

    private String marks(Known known) {
        String marks = Stream.of(
                        known.past() != null && known.entry() == null
                                ? view.grounds().mark(known)
                                : known.days() > 0 ? view.words.days(known.days()) : "",
                        known.entry() == null ? "" : view.say("in_memory"),
                        known.denials().isEmpty() ? "" : view.say("why.denied"))
                .filter(mark -> !mark.isEmpty())
                .collect(Collectors.joining(", "));
        return marks.isEmpty() ? "" : " (" + marks + ")";
    }

    private List<String> brief() {
        Context context = view.context;
        Briefing briefing = new Briefing(
                view.ledger,
                view.journal.texts(),
                context.settings(),
                context.now(),
                view.journal.analyzer(context.settings().words()));
        List<String> body = briefing.briefFor(view.asker).body();
        String opening =
                !context.settings().on(Setting.RECALL_ENABLED) ? "brief.off" : body.isEmpty() ? "brief.empty" : "brief";
        return Stream.concat(Stream.of(view.say(opening)), body.stream().map(line -> ChatText.of(line, line.length())))
                .toList();
    }

    private List<String> status() {
        Context context = view.context;
        List<String> reply = new ArrayList<>();
        reply.add(view.ledger
                .nights()
                .last()
                .map(night -> view.say(
                        night.opened().sources().sessions().failed()
                                        || night.opened().sources().facts().failed()
                                        || night.opened().at().plus(OVERDUE).isBefore(context.now())
                                ? "status.ill"
                                : "status.well",
                        view.words.day(night.date(), view.grounds().today())))
                .orElse(view.say("status.new")));
        reply.add(view.say("status." + context.settings().text(Setting.APPLY_MODE)));
        view.ledger.memory().bridgeTrouble().ifPresent(trouble -> reply.add(view.say("alert." + Buckets.BRIDGE)));
        JsonNode reader = ReaderAccount.status(view.ledger, context.settings(), context.now());
        // How much the other chats have said is their own business.
        if (reader.path("mode").asText().equals("off")) {
            reply.add(view.say("status.reader_off"));
        } else if (view.visibility.seesEverything() || view.asker.equals(Voice.TERMINAL)) {
            reply.add(view.say(
                    "status.reader",
                    reader.path("backlog").asInt(),
                    reader.at("/month/calls").asInt(),
                    reader.at("/month/tokens").asLong()));
        } else {
            long unread = ReaderAccount.unread(view.ledger, context.settings(), context.now())
                    .filter(view.visibility::hears)
                    .count();
            reply.add(
                    view.rights.owner() && !view.asker.group()
                            ? view.say(
                                    "status.reader",
                                    unread,
                                    reader.at("/month/calls").asInt(),
                                    reader.at("/month/tokens").asLong())
                            : view.say("status.unread", unread));
        }
        if (reader.hasNonNull("stopped")) {
            String key = "stop." + reader.path("stopped").asText();
            reply.add(view.say(view.words.has(key) ? key : "stop.other"));
        }
        ignored().ifPresent(reply::add);
        return reply;
    }

    private Optional<String> ignored() {
        return Optional.of(view.asker)
                .filter(asker -> asker.group()
                        && !view.context
                                .settings()
                                .list(Setting.TRUSTED_CHAT_IDS)
                                .contains(asker.chatId()))
                .map(asker -> view.say("ignored"));
    }
}
