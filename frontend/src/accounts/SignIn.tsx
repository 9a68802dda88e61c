import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../api/client";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { Field } from "../controls/Field";

export function SignIn() {
  const [token, setToken] = useState("");
  const signIn = useMutation({
    mutationFn: () => api.POST("/api/auth/sign-in", { body: { token } }),
    onSuccess: () => location.reload(),
  });
  return (
    <main className="grid min-h-dvh place-items-center p-4">
      <form action={() => signIn.mutate()} className="card w-full max-w-sm space-y-4 p-7">
        <img src="/mark.svg" alt="" className="size-10" />
        <h1 className="text-xl font-semibold tracking-tight">Sign in to Dabhand</h1>
        <p className="text-sm/6 text-soft">
          Open the link that Dabhand printed when it started, or paste its token here.
        </p>
        <Field
          label="Token"
          hint="It is DABHAND_TOKEN, or else in the file “token” in Dabhand’s data folder."
        >
          {(labelled) => (
            <input
              {...labelled}
              required
              type="password"
              autoComplete="current-password"
              className="input"
              value={token}
              onChange={(event) => setToken(event.target.value)}
            />
          )}
        </Field>
        <Failure of={signIn.error} />
        <Button type="submit" look="primary" busy={signIn.isPending}>
          Sign in
        </Button>
      </form>
    </main>
  );
}
