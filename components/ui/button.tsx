import clsx from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import Link from 'next/link';
import type { ComponentProps, ReactNode } from 'react';

const VARIANTS = {
  plain: 'border bg-panel hover:bg-wash',
  primary: 'bg-ink text-panel hover:opacity-85',
  danger: 'bg-bad text-panel disabled:bg-line disabled:text-muted hover:opacity-85 disabled:opacity-100!',
  quiet: 'text-muted hover:bg-wash hover:text-ink',
};

interface Look {
  variant?: keyof typeof VARIANTS;
  /** For a button that is only an icon, which then needs an `aria-label`. */
  square?: boolean;
  className?: string;
}

function classesOf({ variant = 'plain', square, className }: Look): string {
  return clsx(
    'inline-flex h-8 shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap',
    'transition-colors disabled:pointer-events-none disabled:opacity-45 aria-disabled:opacity-70',
    square ? 'w-8' : 'px-3',
    VARIANTS[variant],
    className,
  );
}

interface ButtonProps extends Look, ComponentProps<'button'> {
  /** A spinner takes its place while the button is pending. */
  icon?: LucideIcon;
  isPending?: boolean;
}

export function Button({
  variant,
  square,
  className,
  icon: Icon,
  isPending,
  onClick,
  children,
  ...props
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      title={props['aria-label']}
      {...props}
      // Not `disabled`, which would take the keyboard's focus away.
      aria-disabled={isPending || undefined}
      onClick={isPending ? undefined : onClick}
      className={classesOf({ variant, square, className })}
    >
      {isPending ? <LoaderCircle className="motion-safe:animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function ButtonLink({
  variant,
  square,
  className,
  ...props
}: Look & ComponentProps<typeof Link>): ReactNode {
  return <Link {...props} className={classesOf({ variant, square, className })} />;
}
