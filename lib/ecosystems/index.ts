import { Ecosystems } from '@/lib/model/ecosystems';
import { argocd } from './argocd';
import { crossplane } from './crossplane';
import { flux } from './flux';
import { helm } from './helm';
import { kubernetes } from './kubernetes';
import { operators } from './operators';

/** To each question, the first that answers wins. */
export const SHIPPED = new Ecosystems([kubernetes, crossplane, argocd, flux, helm, operators]);
