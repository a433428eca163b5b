package dreamlog.pipeline.chat;

import dreamlog.events.Change;
import dreamlog.events.PersonEvent.Answer;
import dreamlog.pipeline.commands.Answered;
import dreamlog.pipeline.commands.Answering;
import dreamlog.pipeline.effects.Effects;
import dreamlog.pipeline.effects.memory.TargetFile;
import dreamlog.projections.answers.AnswerDecider;
import dreamlog.projections.answers.Reply;
import dreamlog.projections.answers.Ruling;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.forgetting.Traces;
import dreamlog.projections.ledger.Buckets;
import dreamlog.projections.proposals.Proposal;
import dreamlog.projections.rendering.ChangeText;
import dreamlog.projections.rendering.ChatText;
import dreamlog.projections.rendering.Note;
import dreamlog.projections.rendering.ProposalLines;
import dreamlog.projections.screen.Screen;
import dreamlog.projections.text.Claims;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** {@code /dream yes}, {@code no} and {@code undo}.  Each records the answer, and gives the reply for when it has been carried out. */
record Replies(View view, boolean byTool) {
    Supplier<List<String>> reply(Word word, String rest) {
        Optional<Proposal> only = word != Word.UNDO && rest.matches("\\p{P}*") ? onlyQuestion() : Optional.empty();
        if (only.isPresent()) {
            return answer(only.get().number(), word);
        }
        List<Optional<Integer>> numbers = Arrays.stream(
                        rest.replaceFirst("[.!。]$", "").split("[\\s,，]+", -1))
                .map(Answering::numberIn)
                .toList();
        if (numbers.stream().anyMatch(Optional::isEmpty)) {
            Lookups lookups = new Lookups(view);
            return () -> Stream.concat(
                            Stream.of(view.say("usage.number", word.code())),
                            (word == Word.UNDO ? lookups.changes() : lookups.questions(1)).stream())
                    .toList();
        }
        List<Supplier<List<String>>> replies = numbers.stream()
                .map(Optional::orElseThrow)
                .distinct()
                .map(number -> answer(number, word))
                .toList();
        return () -> replies.stream().flatMap(reply -> reply.get().stream()).toList();
    }

    /** What cannot be undone must have been shown here. */
    private Optional<Proposal> onlyQuestion() {
        List<ProposalLines.Line> waiting = Note.waiting(view.lines());
        return waiting.stream()
                .map(ProposalLines.Line::proposal)
                .findFirst()
                .filter(question -> waiting.size() == 1
                        && (question.change() == null
                                || question.change().kind() != Change.Kind.FORGET
                                || view.ledger.notes().shownIn(question).contains(view.asker.chat())));
    }

    /** A proposal that is out of sight gets the same reply as one that never was. */
    Supplier<List<String>> answer(int number, Word word) {
        Answer answer = Answer.valueOf(word.name());
        Proposal proposal = view.ledger
                .proposals()
                .withNumber(number)
                .map(asked -> Effects.answering(view.ledger.proposals(), asked, answer))
                .orElse(null);
        Ruling ruling = proposal == null
                ? Ruling.Refused.NO_SUCH
                : AnswerDecider.decide(
                        new Reply(proposal.number(), answer), view.ledger, view.actor(), view.context.now());
        if (proposal == null || ruling == Ruling.Refused.NO_SUCH) {
            return () -> List.of(view.say("no_such", number));
        }
        if (ruling == Ruling.Refused.NOT_THEIRS) {
            return () -> List.of(view.say(
                    proposal.requestOnly()
                            ? "not_yours"
                            : view.visibility.people().ownerKnown() ? "owner_memory" : "owner_unknown"));
        }
        if (word == Word.UNDO && ruling == Ruling.Refused.CHANGES_NOTHING && proposal.change() != null) {
            if (proposal.terms().kind() == Change.Kind.FORGET && proposal.written()) {
                return () -> List.of(view.say("forgotten.for_good"));
            }
            if (proposal.said() == Proposal.Status.UNDONE && !proposal.written()) {
                return () -> List.of(view.say("undone.already", proposal.number()));
            }
        }
        if (byTool) {
            // The catch-up has recorded whatever the person typed themselves, so this only carries that out sooner.
            return () -> ruling instanceof Ruling.Taken
                    ? List.of(view.say("own_message", word.code() + " " + number))
                    : outcome(proposal);
        }
        List<String> erasing = Stream.ofNullable(proposal.change())
                .filter(change -> change.kind() == Change.Kind.FORGET
                        && word == Word.YES
                        && change.content().isEmpty()
                        && change.evidence().isEmpty())
                .flatMap(change -> new ChangeText(view.journal.texts()).subject(proposal).stream())
                .toList();
        if (ruling == Ruling.Refused.MERGED_ALREADY) {
            return () -> outcome(proposal);
        }
        boolean stored = proposal.requestOnly()
                && proposal.terms().kind() == Change.Kind.FORGET
                && proposal.terms().evidence().isEmpty()
                && proposal.facts()
                        .flatMap(id -> view.ledger.facts().withId(id).stream())
                        .anyMatch(fact -> !fact.own() && fact.status() == Fact.Status.LIVE);
        Supplier<Answered> answered =
                new Answering(proposal.number(), answer, null, view.actor()).act(view.context, view.journal);
        return () -> {
            Answered unused = answered.get();
            List<String> reply = new ArrayList<>(outcome(proposal));
            if (stored && word == Word.YES) {
                reply.add(view.say("forgotten.stored"));
            }
            erasing.stream().flatMap(this::stillStating).forEach(reply::add);
            return reply;
        };
    }

    /** A forget leaves a claim that says more, so the person must hear of it. */
    private Stream<String> stillStating(String forgotten) {
        Traces traces = new Traces(view.context.settings().words(), List.of(forgotten), Optional.empty(), List.of());
        return !view.context.settings().writesMemory()
                        || !view.ledger.proposals().removalsOwed().isEmpty()
                ? Stream.empty()
                : Stream.of("memory", "user")
                        .flatMap(target -> TargetFile.read(view.context, view.journal, target).entries().stream())
                        .flatMap(entry -> Claims.of(entry).stream().map(claim -> claim.of(entry)))
                        .filter(claim ->
                                traces.statedIn(claim) && Screen.hazardOf(claim).isEmpty())
                        .limit(View.CHOICES)
                        .map(claim -> view.say("forgotten.kept", ChatText.claim(claim, View.LINE)));
    }

    private List<String> outcome(Proposal answered) {
        Proposal now = Effects.outcomeOf(view.ledger.proposals(), answered);
        Change change = now.change();
        ProposalLines.Line line = view.lines().of(now).orElse(null);
        if (line == null) {
            return List.of(view.say("no_such", now.number()));
        }
        List<String> reply = new ArrayList<>(List.of(line.text()));
        if (change != null && change.cause() == Change.Cause.REMEMBERED && !now.requestOnly() && !now.written()) {
            // It is known, whatever keeps it out of memory so far.
            view.ledger
                    .proposals()
                    .withNumber(answered.number())
                    .filter(request -> request.requestOnly() && request.written())
                    .flatMap(view.lines()::of)
                    .ifPresent(known -> reply.add(0, known.text()));
            if (line.asks() && view.rights.mayAnswer(now)) {
                reply.add(view.say("hint.answer", now.number()));
            }
        }
        boolean forgot = change != null && change.kind() == Change.Kind.FORGET && now.written();
        boolean inMemory = change != null
                && (forgot
                        ? change.place() != null && view.rights.owner()
                        : change.kind().writesMemory() && now.owed());
        if (inMemory && !view.context.settings().writesMemory()) {
            reply.add(view.say("agent_writes"));
        } else if (forgot && !view.ledger.proposals().removalsOwed().isEmpty()) {
            reply.add(view.say("removal_waits"));
        } else if (inMemory && !forgot && view.ledger.memory().bridgeTrouble().isPresent()) {
            reply.add(view.say("alert." + Buckets.BRIDGE));
        } else if (now.said() == Proposal.Status.OPEN && !view.rights.mayAnswer(now)) {
            reply.add(view.say("owner_decides"));
        } else if (now.written() && !forgot && !now.owed()) {
            reply.add(view.say("hint.undo", now.number()));
        }
        return reply;
    }
}
