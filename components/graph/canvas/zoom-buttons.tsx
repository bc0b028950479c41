import { Maximize, Minus, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button';
import type { Viewport } from './viewport';

export function ZoomButtons({ viewport }: { viewport: Viewport }): ReactNode {
  return (
    <div className="card absolute right-3 bottom-3 flex shadow-xs">
      <Button variant="quiet" square icon={Minus} aria-label="Zoom out" onClick={() => viewport.zoom(-1)} />
      <Button variant="quiet" square icon={Plus} aria-label="Zoom in" onClick={() => viewport.zoom(1)} />
      <Button
        variant="quiet"
        square
        icon={Maximize}
        aria-label="Fit the whole graph"
        onClick={() => viewport.fit()}
      />
    </div>
  );
}
