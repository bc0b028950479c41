import type { View, ViewNode } from '@/lib/view/view';
import type { Mark } from '../ui/mark';

/** What the canvas and the tree both take. */
export interface GraphProps {
  view: View;
  markOf: (node: ViewNode) => Mark;
  selected?: string;
  onSelect: (node?: ViewNode) => void;
  onOpen: (node: ViewNode) => void;
  isPicked?: (node: ViewNode) => boolean;
  onPick?: (node: ViewNode) => void;
}
