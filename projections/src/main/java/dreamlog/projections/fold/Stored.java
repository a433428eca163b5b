package dreamlog.projections.fold;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.annotation.JsonAutoDetect;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a part of the ledger: a checkpoint stores exactly its fields. */
@Retention(RetentionPolicy.RUNTIME)
@JacksonAnnotationsInside
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY, getterVisibility = JsonAutoDetect.Visibility.NONE)
public @interface Stored {}
