package dreamlog.replay.past;

import dreamlog.events.TextId;
import dreamlog.events.Texts;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;

/** Texts, noting whether any that a night could still read has gone since. */
public final class LossWatch implements Texts {
    private final Texts texts;
    private final Set<TextId> goneBefore;
    private volatile boolean lost;

    public LossWatch(Texts texts, Set<TextId> goneBefore) {
        this.texts = texts;
        this.goneBefore = goneBefore;
    }

    @Override
    public Optional<String> find(TextId id) {
        Optional<String> text = texts.find(id);
        if (text.isEmpty() && !goneBefore.contains(id)) {
            lost = true;
        }
        return text;
    }

    @Override
    public void expect(Collection<TextId> ids) {
        texts.expect(ids);
    }

    public boolean lostAny() {
        return lost;
    }
}
