package dreamlog.ops.ui.views;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.events.Failure;
import dreamlog.ops.ui.live.Look;
import dreamlog.projections.facts.Fact;
import dreamlog.projections.language.Analyzer;
import dreamlog.projections.likeness.Rewording;
import dreamlog.projections.likeness.Wording;
import dreamlog.projections.rendering.Json;
import java.util.List;

/** A rejection also silences every fact that says the same in other words, so a person is shown those first. */
public final class RejectionView {
    private RejectionView() {}

    public static JsonNode alsoSilenced(Look look, String ref) {
        Fact rejected = FactView.named(look, ref);
        if (rejected.status() == Fact.Status.FORGOTTEN) {
            throw new Failure("That fact is forgotten, so there is nothing to reject.");
        }
        List<Fact> others = look.ledger().facts().live().stream()
                .filter(fact -> fact.id() != rejected.id() && !look.beliefs().rejected(fact))
                .toList();
        look.texts().expect(others.stream().map(Fact::text).toList());
        Analyzer analyzer = new Analyzer(look.context().settings().words());
        Wording wording = Wording.of(analyzer, look.quoter().whole(rejected.text()));
        return Json.array(
                others.stream()
                        .filter(fact -> fact.fingerprint().equals(rejected.fingerprint())
                                || look.texts()
                                        .find(fact.text())
                                        .filter(text -> Rewording.of(wording, Wording.of(analyzer, text)))
                                        .isPresent())
                        .toList(),
                fact -> FactView.present(look, fact));
    }
}
