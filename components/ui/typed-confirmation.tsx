import { useState, type ReactNode } from 'react';
import { Button } from './button';
import { DialogButtons } from './dialog';

interface TypedConfirmationProps {
  phrase: string;
  action: string;
  isPending: boolean;
  onConfirm: () => void;
  /** In a dialog, which then gets a button to leave it by. */
  onDecline?: () => void;
}

/** The last step before something that cannot be undone. */
export function TypedConfirmation({
  phrase,
  action,
  isPending,
  onConfirm,
  onDecline,
}: TypedConfirmationProps): ReactNode {
  const [typed, setTyped] = useState('');
  const matches = typed.trim() === phrase;
  const confirm = (
    <Button type="submit" variant="danger" disabled={!matches} isPending={isPending}>
      {action}
    </Button>
  );
  return (
    <form
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        if (matches && !isPending) onConfirm();
      }}
    >
      <label className="flex flex-col gap-2">
        <span className="wrap-anywhere">
          Type <code className="bg-wash rounded px-1 py-0.5 text-xs font-semibold">{phrase}</code> to confirm
        </span>
        <input
          className="field font-mono text-xs"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
        />
      </label>
      {onDecline ? (
        <DialogButtons>
          <Button onClick={onDecline}>Not now</Button>
          {confirm}
        </DialogButtons>
      ) : (
        confirm
      )}
    </form>
  );
}
